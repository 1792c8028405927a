use super::receipt::Receipt;

/// A file's text with a part added or taken out.
pub(super) struct Edited {
    pub text: String,
    pub receipt: Option<Receipt>,
    pub meets_namesake: bool,
}
