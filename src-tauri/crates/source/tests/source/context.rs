use redline_source::{Located, Snapshot, Target};

use crate::support::{Project, frame, padding, target};

const PAGE: &str = r#"import { Link } from "./Link";

export function Hero() {
  return (
    <section>
      <h1 className="text-3xl">Tea</h1>
      <button className="px-4">Learn more</button>
      <button
        id="buy"
        className="px-4"
      >
        Buy &amp; brew
      </button>
    </section>
  );
}
"#;

fn located(project: &Project, target: &Target) -> Option<(String, u32, Located)> {
    let context = project.tree().context(target, &Snapshot::new())?;
    Some((context.file, context.start_line, context.located))
}

fn buy(source: &str) -> Target {
    Target { id: Some("buy".to_owned()), ..target("button", "px-4", "Buy & brew", source) }
}

#[test]
fn the_lines_are_the_files_own_and_hold_the_whole_element() {
    let context = Project::with([("src/Hero.jsx", PAGE)])
        .tree()
        .context(&buy("src/Hero.jsx:8"), &Snapshot::new())
        .unwrap();
    assert_eq!((context.start_line, context.located), (5, Located::Exact));
    assert_eq!(context.text, PAGE.lines().skip(4).collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_wrong_line_is_corrected_even_when_it_names_a_like_element() {
    let project = Project::with([("src/Hero.jsx", PAGE)]);
    for line in [7, 27, 4_000_000_000_u32] {
        let found = located(&project, &buy(&format!("src/Hero.jsx:{line}")));
        assert_eq!(found, Some(("src/Hero.jsx".to_owned(), 5, Located::Adjusted)));
    }
}

#[test]
fn a_file_saved_with_crlf_and_a_bom_reads_the_same() {
    let context = |text: &str| {
        Project::with([("src/Hero.JSX", text)]).tree().context(&buy("src/Hero.JSX:8"), &Snapshot::new())
    };
    assert_eq!(context(&format!("\u{feff}{}", PAGE.replace('\n', "\r\n"))).unwrap(), context(PAGE).unwrap());
}

#[test]
fn without_a_source_it_is_found_by_component_id_or_text() {
    let decoy = r#"export const Footer = () => <button className="px-4">Subscribe</button>;"#;
    let project = Project::with([
        ("app/(shop)/parts.jsx", PAGE),
        ("app/Footer.jsx", decoy),
        ("app/Hero.test.jsx", PAGE),
    ]);
    let by_component = Target { frames: vec![frame("Hero")], ..target("h1", "", "", "") };
    let by_id = Target { text: String::new(), ..buy("") };
    for (target, line) in [(by_component, 3), (by_id, 5), (target("button", "px-4", "Learn more", ""), 4)] {
        let target = Target {
            classes: if line == 3 { vec!["text-3xl".to_owned()] } else { target.classes },
            ..target
        };
        assert_eq!(
            located(&project, &target),
            Some(("app/(shop)/parts.jsx".to_owned(), line, Located::Adjusted))
        );
    }
    assert_eq!(located(&project, &target("button", "px-4", "Nowhere", "")), None);
}

#[test]
fn what_cannot_be_found_is_unverified() {
    for text in [PAGE.to_owned(), PAGE.replace("</section>", "")] {
        let found =
            located(&Project::with([("src/Hero.jsx", text)]), &target("table", "", "", "src/Hero.jsx:12"));
        assert_eq!(found, Some(("src/Hero.jsx".to_owned(), 4, Located::Unverified)));
    }
}

#[test]
fn an_element_that_has_changed_is_followed_from_its_snapshot() {
    let project = Project::with([("src/Hero.jsx", PAGE)]);
    let learn = target("button", "px-4", "Learn more", "src/Hero.jsx:7");
    let snapshot = project.tree().baseline(&learn, &padding()).snapshot;
    project.write(
        "src/Hero.jsx",
        &format!("\n\n{}", PAGE.replacen(r#"px-4">Learn more"#, r#"px-6">Read on"#, 1)),
    );
    let context = project.tree().context(&learn, &snapshot).unwrap();
    assert_eq!((context.start_line, context.located), (6, Located::Adjusted));
    assert!(context.text.contains("Read on"));
}

/// The excerpt starts three lines above the element.
#[track_caller]
fn check_line(files: &[(&str, &str)], target: &Target, file: &str, line: u32) {
    let found = located(&Project::with(files.iter().copied()), target);
    assert_eq!(found, Some((file.to_owned(), line - 3, Located::Adjusted)));
}

#[test]
fn text_is_traced_through_props_lists_and_imports() {
    let card =
        "export const Card = ({ plan }) => (\n\n\n<li>\n<p>{plan.name}</p>\n<p>{plan.blurb}</p>\n</li>);";
    let files = [
        ("tsconfig.json", "{ // Ours\n\"compilerOptions\": { \"paths\": { \"$data\": [\"./data\"] } } }"),
        ("data/index.ts", "export * from './plans';"),
        ("data/plans.ts", "export const PLANS = [{ name: 'Leaf', blurb: 'One tin a month' }] as const;"),
        ("src/Card.tsx", card),
        (
            "src/Plans.tsx",
            "import { PLANS } from '$data'; import { Card } from './Card';
            export const Plans = () => PLANS.map((plan) => <Card plan={plan} />);",
        ),
    ];
    for (text, line) in [("Leaf", 5), ("One tin a month", 6)] {
        let frames = vec![frame("Card@src/Plans.tsx:2")];
        check_line(
            &files,
            &Target { frames, ..target("p", "", text, "src/Card.tsx:90") },
            "src/Card.tsx",
            line,
        );
    }
}

#[test]
fn translated_text_leads_to_the_element_with_its_key() {
    let files = [
        (
            "src/Plans.jsx",
            "export const Plans = () => (\n\n\n<div>\n<p>{t('plans.title')}</p>\n<p>{t('footer.title')}</p>\n</div>);",
        ),
        (
            "locales/de.json",
            r#"{ "plans": { "title": "{{count}} Pläne" }, "footer": { "title": "Bleib dran" } }"#,
        ),
    ];
    for (text, line) in [("3 Pläne", 5), ("BLEIB DRAN", 6)] {
        check_line(&files, &target("p", "", text, "src/Plans.jsx:90"), "src/Plans.jsx", line);
    }
}

#[test]
fn classes_are_traced_through_helpers_and_css_modules() {
    let code =
        "import styles from './a.module.css'; const look = cva('rounded', { variants: { big: 'p-4' } });
        export const Row = () => (\n\n<div>\n<i className={styles.icon} />\n<i className={cn(look())} />
        <i className={clsx({ open: isOpen })} />\n</div>);";
    for (classes, line) in [("_icon_x1y2z_3", 5), ("rounded p-4", 6), ("open", 7)] {
        check_line(&[("Row.jsx", code)], &target("i", classes, "", "Row.jsx:90"), "Row.jsx", line);
    }
}

#[test]
fn a_librarys_component_is_found_where_the_project_uses_it() {
    let code = "import { Typography } from '@mui/material';\nexport const Title = () => (\n\n<>
        <Typography variant='h4'>Users</Typography>\n<Typography variant='h6'>Users</Typography>\n</>);";
    let title =
        Target { frames: vec![frame("Title")], ..target("h6", "MuiTypography-root css-1x", "Users", "") };
    check_line(&[("src/Title.tsx", code)], &title, "src/Title.tsx", 6);
}

#[test]
fn siblings_that_are_written_alike_are_told_apart_only_by_the_selector() {
    let files =
        [("index.html", "<!doctype html>\n<BODY>\n<div>\n\n<hr class=rule>\n<HR CLASS=rule>\n</div>")];
    let rule = target("hr", "rule", "", "index.html:90");
    assert_eq!(located(&Project::with(files), &rule).unwrap().2, Located::Unverified);
    check_line(
        &files,
        &Target { selector: "div > hr.rule:nth-of-type(2)".to_owned(), ..rule },
        "index.html",
        6,
    );
}

#[test]
fn a_moved_element_is_followed_and_a_deleted_one_is_not() {
    let heading = "      <h1 className=\"text-3xl\">Tea</h1>\n";
    let without = PAGE.replace(heading, "");
    let moved =
        without.replace("    </section>", &format!("{}    </section>", heading.replace("3xl", "4xl")));
    for (text, expected) in [(moved, (10, Located::Adjusted)), (without, (1, Located::Unverified))] {
        let project = Project::with([("src/Hero.jsx", PAGE)]);
        let target = target("h1", "text-3xl", "Tea", "src/Hero.jsx:6");
        let snapshot = project.tree().baseline(&target, &[]).snapshot;
        project.write("src/Hero.jsx", &text);
        let context = project.tree().context(&target, &snapshot).unwrap();
        assert_eq!((context.start_line, context.located), expected);
    }
}

#[test]
fn an_empty_file_has_no_lines() {
    assert_eq!(located(&Project::with([("src/Hero.jsx", "")]), &buy("src/Hero.jsx:1")), None);
}
