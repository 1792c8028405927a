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
