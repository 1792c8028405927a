//! A result of any type, on its way back from another thread.
//!
//! Code that waits for a thread is compiled anew for each type of work and result. With both boxed there is one copy, not fifty.

use std::any::Any;

pub(crate) struct Boxed(Box<dyn Any + Send>);

impl Boxed {
    pub fn new(value: impl Any + Send) -> Self {
        Self(Box::new(value))
    }

    /// `T` must be the type that was put in.
    pub fn take<T: Any>(self) -> T {
        *self.0.downcast().expect("the work returns this type")
    }
}
