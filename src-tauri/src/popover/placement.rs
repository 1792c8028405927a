//! Where the popover hangs.

pub const WIDTH: f64 = 380.0;
pub const MAX_HEIGHT: f64 = 560.0;
const GAP: f64 = 6.0;
/// Menu bars are 22 to 37 points high.
const USUAL_BAR_HEIGHT: f64 = 30.0;

/// In pixels, as the system reports it: points times the scale of the display that it is on.
#[derive(Debug, Clone, Copy)]
pub struct Area {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

#[derive(Debug, Clone, Copy)]
pub struct Display {
    pub frame: Area,
    /// Without the menu bar and the Dock.
    pub visible: Area,
    pub scale: f64,
}

/// In points.
#[derive(Debug, PartialEq)]
pub struct Placement {
    pub x: f64,
    pub y: f64,
    pub max_height: f64,
}

/// Under the icon. With none on any display (Linux never says where it is), top right of the first.
pub fn place(icon: Option<Area>, displays: &[Display]) -> Option<Placement> {
    let under_icon = icon.and_then(|icon| Some((icon, display_of(icon, displays)?)));
    let display = under_icon.map(|(_, display)| display).or(displays.first())?;
    let visible = display.visible.in_points(display.scale);
    let rightmost = visible.x + visible.width - WIDTH - GAP;
    let (x, top) = under_icon.map_or((rightmost, visible.y), |(icon, _)| {
        let icon = icon.in_points(display.scale);
        (icon.x + (icon.width - WIDTH) / 2.0, visible.y.max(icon.y + icon.height))
    });
    let y = (top + GAP).round();
    Some(Placement {
        x: x.min(rightmost).max(visible.x + GAP).round(),
        y,
        max_height: MAX_HEIGHT.min(visible.y + visible.height - GAP - y),
    })
}

/// Displays of different scales overlap in pixels. The icon's height then tells which scale is its own.
fn display_of(icon: Area, displays: &[Display]) -> Option<&Display> {
    let (x, y) = (icon.x + icon.width / 2.0, icon.y + icon.height / 2.0);
    let oddness = |display: &Display| (icon.height / display.scale - USUAL_BAR_HEIGHT).abs();
    (displays.iter())
        .filter(|Display { frame, .. }| {
            (frame.x..frame.x + frame.width).contains(&x) && (frame.y..frame.y + frame.height).contains(&y)
        })
        .min_by(|one, other| oddness(one).total_cmp(&oddness(other)))
}

impl Area {
    fn in_points(self, scale: f64) -> Self {
        Self { x: self.x / scale, y: self.y / scale, width: self.width / scale, height: self.height / scale }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn area([x, y, width, height]: [i32; 4], scale: f64) -> Area {
        let [x, y, width, height] = [x, y, width, height].map(|points| f64::from(points) * scale);
        Area { x, y, width, height }
    }

    /// With a menu bar of 24 points.
    fn display([x, y, width, height]: [i32; 4], scale: f64) -> Display {
        let visible = area([x, y + 24, width, height - 24], scale);
        Display { frame: area([x, y, width, height], scale), visible, scale }
    }

    fn check(icon: Option<(i32, i32, f64)>, displays: &[Display], expected: (f64, f64, f64)) {
        let placed = place(icon.map(|(x, y, scale)| area([x, y, 30, 24], scale)), displays).unwrap();
        assert_eq!((placed.x, placed.y, placed.max_height), expected, "{icon:?}");
    }

    #[test]
    fn hangs_centred_under_the_icon_and_stays_on_its_display() {
        let displays = [display([0, 0, 1440, 900], 2.0), display([1440, 0, 1440, 900], 2.0)];
        check(Some((1000, 0, 2.0)), &displays, (825.0, 30.0, 560.0));
        check(Some((1400, 0, 2.0)), &displays, (1054.0, 30.0, 560.0));
        check(Some((1450, 0, 2.0)), &displays, (1446.0, 30.0, 560.0));
    }

    #[test]
    fn follows_the_icon_to_a_display_left_of_or_above_the_first() {
        let displays = [display([0, 0, 1440, 900], 2.0), display([-1920, -1080, 1920, 1080], 1.0)];
        check(Some((-600, -1080, 1.0)), &displays, (-775.0, -1050.0, 560.0));
    }

    #[test]
    fn tells_apart_displays_whose_pixels_overlap() {
        let displays = [display([0, 0, 1440, 900], 2.0), display([1440, 0, 1920, 1080], 1.0)];
        check(Some((2400, 0, 1.0)), &displays, (2225.0, 30.0, 560.0));
        check(Some((1200, 0, 2.0)), &displays, (1025.0, 30.0, 560.0));
    }

    #[test]
    fn with_no_icon_in_sight_takes_the_first_displays_corner() {
        let displays = [display([0, 0, 1440, 900], 2.0), display([1440, 0, 1920, 1080], 1.0)];
        check(None, &displays, (1054.0, 30.0, 560.0));
        check(Some((0, 5000, 2.0)), &displays, (1054.0, 30.0, 560.0));
        assert_eq!(place(None, &[]), None);
    }

    #[test]
    fn is_no_taller_than_a_small_display() {
        check(None, &[display([0, 0, 300, 480], 1.0)], (6.0, 30.0, 444.0));
    }
}
