//! The native window around the popover's page.

use anyhow::Result;
use tauri::{
    AppHandle, DragDropEvent, LogicalPosition, LogicalSize, Manager, Monitor, PhysicalPosition, PhysicalSize,
    WebviewUrl, WebviewWindow, WebviewWindowBuilder, WindowEvent,
};

use super::placement::{Area, Display, MAX_HEIGHT, WIDTH, place};
use crate::TRAY_ID;
use crate::host::Host;

const LABEL: &str = "popover";
/// As `--panel-min-height` in the styles. GTK never shrinks such a window below its first size.
const MIN_HEIGHT: f64 = 300.0;

pub(super) fn get_or_create(app: &AppHandle) -> Result<WebviewWindow> {
    if let Some(window) = app.get_webview_window(LABEL) {
        return Ok(window);
    }
    let window = WebviewWindowBuilder::new(app, LABEL, WebviewUrl::default())
        .title("Redline")
        .inner_size(WIDTH, MIN_HEIGHT)
        .visible(false)
        // On macOS a focused web view activates the app, which then keeps the keys after the window hides.
        .focused(!cfg!(target_os = "macos"))
        .decorations(false)
        .resizable(false)
        .always_on_top(true)
        .visible_on_all_workspaces(true)
        .skip_taskbar(true)
        .accept_first_mouse(true)
        // On Linux there may be no compositor, and then transparent is black.
        .transparent(cfg!(target_os = "macos"))
        .data_directory(app.state::<Host>().home.path().join("webview"))
        .on_navigation(|url| url.scheme() == "tauri")
        .build()?;
    let app = app.clone();
    window.on_window_event(move |event| match event {
        WindowEvent::Focused(false) => super::blurred(&app),
        WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }) => {
            tauri::async_runtime::spawn(super::dropped(app.clone(), paths.clone()));
        }
        WindowEvent::Destroyed => super::destroyed(&app),
        WindowEvent::CloseRequested { api, .. } => {
            api.prevent_close();
            super::hide(&app);
        }
        _ => {}
    });
    #[cfg(target_os = "macos")]
    if let Err(error) = crate::macos::make_panel(&window) {
        tracing::warn!(%error, "the window is no panel, so it activates the app");
    }
    set_invisible(&window, true)?;
    Ok(window)
}

/// Moves it under the icon, and returns how tall it may be there.
pub(super) fn hang(window: &WebviewWindow) -> Result<f64> {
    let monitors = window.primary_monitor()?.into_iter().chain(window.available_monitors()?);
    let displays: Vec<Display> = monitors.map(|monitor| display(&monitor)).collect();
    let icon = window.app_handle().tray_by_id(TRAY_ID).and_then(|tray| tray.rect().ok()?);
    let icon = icon.map(|icon| area(icon.position.to_physical(1.0), icon.size.to_physical(1.0)));
    let Some(placement) = place(icon, &displays) else { return Ok(MAX_HEIGHT) };
    window.set_position(LogicalPosition::new(placement.x, placement.y))?;
    Ok(placement.max_height)
}

#[cfg(target_os = "macos")]
pub(super) use crate::macos::{present as focus, set_invisible};

#[cfg(target_os = "linux")]
pub(super) fn focus(window: &WebviewWindow) -> Result<()> {
    window.show()?;
    // Showing is queued, and a window that is not shown yet ignores the focus.
    let window = window.clone();
    gtk::glib::idle_add_local_once(move || drop(window.set_focus()));
    Ok(())
}

/// Opacity needs a compositor and a shape needs X11, so it sets both. With no pixel at all, GTK would not draw.
#[cfg(target_os = "linux")]
pub(super) fn set_invisible(window: &WebviewWindow, is_invisible: bool) -> Result<()> {
    use gtk::cairo::{RectangleInt, Region};
    use gtk::prelude::WidgetExt;

    let (window, pixel) = (window.gtk_window()?, Region::create_rectangle(&RectangleInt::new(0, 0, 1, 1)));
    window.shape_combine_region(is_invisible.then_some(&pixel));
    window.set_opacity(if is_invisible { 0.01 } else { 1.0 });
    Ok(())
}

pub(super) fn hide(app: &AppHandle) -> Result<()> {
    Ok(app.get_webview_window(LABEL).map_or(Ok(()), |window| window.hide())?)
}

pub(super) fn destroy(app: &AppHandle) -> Result<()> {
    #[cfg(target_os = "macos")]
    crate::macos::unmake_panel(app, LABEL);
    Ok(app.get_webview_window(LABEL).map_or(Ok(()), |window| window.destroy())?)
}

pub(super) fn has_pointer(app: &AppHandle) -> bool {
    let Some(window) = app.get_webview_window(LABEL) else { return false };
    let (Ok(pointer), Ok(position), Ok(size)) =
        (app.cursor_position(), window.inner_position(), window.inner_size())
    else {
        return false;
    };
    #[cfg(target_os = "macos")]
    let pointer = crate::macos::in_scale_of(&window, pointer).unwrap_or(pointer);
    let Area { x, y, width, height } = area(position, size);
    (x..x + width).contains(&pointer.x) && (y..y + height).contains(&pointer.y)
}

/// The top edge stays where it is.
pub fn resize(window: &WebviewWindow, height: f64) -> Result<()> {
    Ok(window.set_size(LogicalSize::new(WIDTH, height.clamp(MIN_HEIGHT, MAX_HEIGHT)))?)
}

fn display(monitor: &Monitor) -> Display {
    let visible = monitor.work_area();
    Display {
        frame: area(*monitor.position(), *monitor.size()),
        visible: area(visible.position, visible.size),
        scale: monitor.scale_factor(),
    }
}

fn area(position: PhysicalPosition<i32>, size: PhysicalSize<u32>) -> Area {
    Area { x: position.x.into(), y: position.y.into(), width: size.width.into(), height: size.height.into() }
}
