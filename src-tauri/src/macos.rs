//! What makes it a menu-bar utility on macOS. Type-checked on Linux, but not run there.

use anyhow::Result;
use objc2_foundation::{NSActivityOptions, NSProcessInfo};
use tauri::window::{Effect, EffectState, EffectsBuilder};
use tauri::{ActivationPolicy, App, AppHandle, Builder, Context, PhysicalPosition, WebviewWindow, Wry};
use tauri_nspanel::{CollectionBehavior, ManagerExt, PanelLevel, StyleMask, WebviewWindowExt};

/// The same as `--radius-panel` in the popover's styles.
const CORNER_RADIUS: f64 = 12.0;

mod class {
    tauri_nspanel::tauri_panel! {
        panel!(PopoverPanel { config: { can_become_key_window: true, is_floating_panel: true } })
    }
}

/// With no Dock icon, and without taking focus at launch.
pub fn build(builder: Builder<Wry>, context: Context) -> Result<App> {
    let mut app = builder.plugin(tauri_nspanel::init()).activate_ignoring_other_apps(false).build(context)?;
    app.set_activation_policy(ActivationPolicy::Accessory);
    Ok(app)
}

/// App Nap would delay the timers that agents' watches wait on. The Mac may still sleep.
pub fn stay_awake() -> impl Sized {
    NSProcessInfo::processInfo().beginActivityWithOptions_reason(
        NSActivityOptions::UserInitiatedAllowingIdleSystemSleep,
        objc2_foundation::ns_string!("Serving coding agents"),
    )
}

/// A panel takes keys without activating the app, so typing returns to the previous app when it hides.
pub fn make_panel(window: &WebviewWindow) -> Result<()> {
    let material =
        EffectsBuilder::new().effect(Effect::Popover).state(EffectState::Active).radius(CORNER_RADIUS);
    window.set_effects(material.build())?;
    let panel = window.to_panel::<class::PopoverPanel>()?;
    panel.add_style_mask(StyleMask::empty().nonactivating_panel().into())?;
    panel.set_level(PanelLevel::Floating.value());
    panel.set_hides_on_deactivate(false);
    panel.set_collection_behavior(
        CollectionBehavior::new().can_join_all_spaces().full_screen_auxiliary().into(),
    );
    Ok(())
}

/// A panel cannot be closed as a window until it is one again.
pub fn unmake_panel(app: &AppHandle, label: &str) {
    if let Ok(panel) = app.get_webview_panel(label) {
        panel.to_window();
    }
}

pub fn is_button_down() -> bool {
    tauri_nspanel::objc2_app_kit::NSEvent::pressedMouseButtons() & 1 != 0
}

/// Tauri gives the pointer's place in the primary display's pixels, and a window's in those of its own display.
pub fn in_scale_of(window: &WebviewWindow, pointer: PhysicalPosition<f64>) -> Option<PhysicalPosition<f64>> {
    let primary = window.primary_monitor().ok()??;
    Some(pointer.to_logical::<f64>(primary.scale_factor()).to_physical(window.scale_factor().ok()?))
}

/// At zero, macOS would count it as covered, and WebKit would not draw.
pub fn set_invisible(window: &WebviewWindow, is_invisible: bool) -> Result<()> {
    if let Ok(panel) = window.get_webview_panel(window.label()) {
        panel.set_alpha_value(if is_invisible { 0.01 } else { 1.0 });
    }
    Ok(())
}

pub fn present(window: &WebviewWindow) -> Result<()> {
    let Ok(panel) = window.get_webview_panel(window.label()) else {
        window.show()?;
        return Ok(window.set_focus()?);
    };
    // The panel's own `show_and_make_key` would take the keys away from the web view.
    panel.show();
    panel.make_key_window();
    Ok(AsRef::<tauri::Webview>::as_ref(window).set_focus()?)
}
