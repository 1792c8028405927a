//! The icon in the menu bar.

mod look;
mod menu;

use anyhow::Result;
pub use look::Look;
use look::{MenuLines, Shape};
use tauri::image::Image;
use tauri::tray::{MouseButton, MouseButtonState, TrayIconBuilder, TrayIconEvent};
use tauri::{AppHandle, Manager, include_image};

use crate::host::Host;
use crate::{TRAY_ID, popover};

/// Linux has no template icons, and a panel may be light or dark. This red stands out on both.
const LINUX_INK: [u8; 3] = [0xf0, 0x43, 0x47];

pub fn create(app: &AppHandle) -> Result<()> {
    TrayIconBuilder::with_id(TRAY_ID)
        .icon_templated(icon(Shape::Idle))
        .temp_dir_path(app.state::<Host>().home.path().join("tray"))
        .menu(&menu::build(app, &MenuLines::default())?)
        .show_menu_on_left_click(false)
        .on_menu_event(menu::chosen)
        .on_tray_icon_event(|tray, event| {
            if let TrayIconEvent::Click {
                button: MouseButton::Left,
                button_state: MouseButtonState::Down,
                ..
            } = event
            {
                popover::toggle(tray.app_handle());
            }
        })
        .build(app)?;
    Ok(())
}

pub fn draw(app: &AppHandle, look: &Look, earlier: Option<&Look>) {
    let Some(tray) = app.tray_by_id(TRAY_ID) else { return };
    let drawn = (tray.set_icon_templated(Some(icon(look.shape))))
        .and_then(|()| tray.set_title(Some(&look.title)))
        .and_then(|()| tray.set_tooltip(Some(&look.tooltip)))
        // A new menu closes the one that is open.
        .and_then(|()| match earlier.map(|earlier| earlier.menu.clone()).unwrap_or_default() == look.menu {
            true => Ok(()),
            false => tray.set_menu(Some(menu::build(app, &look.menu)?)),
        });
    if let Err(error) = drawn {
        tracing::warn!(%error, "the tray is out of date");
    }
}

fn icon(shape: Shape) -> Image<'static> {
    let template = match shape {
        Shape::Idle => include_image!("../icons/tray/idle.png"),
        Shape::Waiting => include_image!("../icons/tray/waiting.png"),
        Shape::Working => include_image!("../icons/tray/working.png"),
        Shape::Trouble => include_image!("../icons/tray/trouble.png"),
    };
    if cfg!(target_os = "macos") {
        return template;
    }
    let [red, green, blue] = LINUX_INK;
    let inked = template.rgba().chunks_exact(4).flat_map(|pixel| [red, green, blue, pixel[3]]);
    Image::new_owned(inked.collect(), template.width(), template.height())
}
