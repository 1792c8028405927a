use redline_source::{Located, Place, Places, Target, Trail};

use crate::support::{Project, frame, place, target};

const BUTTON: (&str, &str) =
    ("src/Button.jsx", "export default function Plain(props) {\n  return <button {...props} />;\n}");
const PAGE: (&str, &str) = (
    "src/Page.jsx",
    "import Button from './Button';
import { Card, Field } from 'library';
export const Page = () => (
  <main>
    <Button>Buy</Button>
    <Button>Buy now</Button>
    <footer>
      <Button>{label}</Button>
    </footer>
    <Card><Field render={() => <input />} /></Card>
  </main>
);
export const App = () => <Page />;",
);

fn places(files: &[(&str, &str)], target: &Target) -> Places {
    Project::with(files.iter().copied()).tree().baseline(target, &[]).places
}

/// `mark` is `file:line` or empty, and the others are lists of those.
fn seen(tag: &str, text: &str, mark: &str, uses: &str, around: &str) -> Target {
    let list = |places: &str| places.split(' ').filter_map(place).collect();
    let trail = Trail { mark: place(mark), uses: list(uses), around: list(around), ..Trail::default() };
    Target { trail, ..target(tag, "", text, "") }
}

fn short(place: Option<Place>) -> String {
    place.map(|place| format!("{}:{}", place.file, place.line.unwrap())).unwrap_or_default()
}

#[test]
fn the_call_site_is_the_use_of_the_elements_own_component() {
    let button = |text, uses, around| seen("button", text, "src/Button.jsx:2", uses, around);
    for (target, source, call_site) in [
        (button("", "src/Page.jsx:6 src/Page.jsx:13", ""), "src/Button.jsx:2", "src/Page.jsx:6"),
        // A library's element, and one in a render prop.
        (seen("div", "", "", "src/Page.jsx:10 src/Page.jsx:13", ""), "src/Page.jsx:10", "src/Page.jsx:13"),
        (
            seen("input", "", "src/Page.jsx:10", "src/Page.jsx:10 src/Page.jsx:13", ""),
            "src/Page.jsx:10",
            "src/Page.jsx:13",
        ),
        // A server has rendered these, so only the text and the ancestors tell.
        (button("Buy", "", "src/Page.jsx:4"), "src/Button.jsx:2", "src/Page.jsx:5"),
        (button("Buy now", "", "src/Page.jsx:4"), "src/Button.jsx:2", "src/Page.jsx:6"),
        (button("Buy", "", "src/Page.jsx:7 src/Page.jsx:4"), "src/Button.jsx:2", "src/Page.jsx:8"),
        (button("", "", "src/Page.jsx:4"), "src/Button.jsx:2", ""),
        // With no page, the overlay's stack has the file, and a line of compiled code.
        (
            Target {
                frames: vec![frame("Plain@src/Page.jsx:37")],
                ..target("button", "", "Buy now", "src/Button.jsx:2")
            },
            "src/Button.jsx:2",
            "src/Page.jsx:6",
        ),
    ] {
        let found = places(&[BUTTON, PAGE], &target);
        assert_eq!([short(found.source), short(found.call_site)], [source, call_site], "{target:?}");
    }
}

#[test]
fn a_wrapper_that_only_passes_its_props_on_is_looked_through() {
    let form =
        "import Button from './Button';\nconst Submit = (props) => <Button type='submit' {...props} />;
        export const Form = () => <Submit>Send</Submit>;";
    let target = seen("button", "Send", "src/Button.jsx:2", "src/Form.jsx:2 src/Form.jsx:3", "");
    assert_eq!(short(places(&[BUTTON, ("src/Form.jsx", form)], &target).call_site), "src/Form.jsx:3");
}

#[test]
fn a_packages_component_of_the_same_name_is_no_call_site() {
    let menu = ("src/Menu.jsx", "import { Page } from 'icons';\nexport const Menu = () => <Page />;");
    let page = ("src/Page.jsx", "export const Page = () => <h1 />;");
    assert_eq!(places(&[menu, page], &seen("h1", "", "src/Page.jsx:1", "", "index.html:1")).call_site, None);
}

#[test]
fn a_template_is_read_with_the_code_in_it() {
    let page = "---\nconst all: Array<string> = [];\n---\n<script>const a = '<nav>';</script>\n<nav>
  <Title />\n  <BuyButton onclick={() => a > 1} label=\"One\" />\n  <buy-button\n    label=\"Two\"\n  />\n</nav>";
    for kind in ["astro", "vue", "svelte"] {
        let (button, used_in) = (format!("src/BuyButton.{kind}"), format!("src/Page.{kind}"));
        let saved = format!("\u{feff}{}", page.replace('\n', "\r\n"));
        let project = Project::with([(&button, "\n<button>\n{label}\n</button>"), (&used_in, &saved)]);
        let target = seen("button", "Two", &format!("{button}:2"), "", &format!("{used_in}:5"));
        let baseline = project.tree().baseline(&target, &[]);
        let site = baseline.places.call_site.unwrap();
        assert_eq!((site.file.as_str(), site.line, site.column), (used_in.as_str(), Some(8), Some(3)));

        project.write(&used_in, &page.replace("<nav>\n", "<nav>\n\n"));
        let lines = project.tree().call_site_context(&site, &baseline.snapshot).unwrap();
        assert_eq!((lines.start_line, lines.located), (6, Located::Adjusted));
        assert!(lines.text.ends_with("/>\n</nav>"));
    }
}

#[test]
fn a_mark_that_the_file_no_longer_bears_out_is_only_a_clue() {
    let found = places(
        &[PAGE],
        &Target { source: place("src/Page.jsx:3"), ..seen("footer", "", "src/Page.jsx:3", "", "") },
    );
    assert_eq!(short(found.source), "src/Page.jsx:7");
}

fn text_place(files: &[(&str, &str)], code: &str, text: &str, language: &str, texts: &[&str]) -> String {
    let view = format!("import {{ PLANS }} from './plans';\nexport const View = () => <p>{code}</p>;");
    let mut target =
        Target { sought_texts: vec![text.to_owned()], ..seen("p", text, "src/View.jsx:2", "", "") };
    target.trail.language = language.to_owned();
    target.trail.texts = texts.iter().map(|text| (*text).to_owned()).collect();
    let found = places(&[files, &[("src/View.jsx", &view)]].concat(), &target).text;
    found
        .map(|text| format!("{}:{} {}", text.file, text.line, text.key.unwrap_or_default()))
        .unwrap_or_default()
}

#[test]
fn a_translation_is_named_with_its_key_in_the_pages_language() {
    let files = [
        (
            "locales/en.json",
            "{\"nav\": {\n\"menu\": \"Menu\",\n\"bye\": \"See you\" },\n\"food\": { \"menu\": \"Menu\" } }",
        ),
        (
            "locales/fr.json",
            "\u{feff}{\"nav\": {\r\n\"menu\": \"Menu\",\r\n\"bye\": \"À bientôt, {{name}} !\", \"a\": \"Accueil\" } }",
        ),
        ("locales/de.yml", "de:\n  nav:\n    # Oben\n    bye: \"Bis bald\"\n  food:\n    bye: Bis bald\n"),
        ("locales/es/messages.po", "msgid \"See you\"\nmsgstr \"Hasta luego\"\n"),
    ];
    for (code, text, language, texts, expected) in [
        ("{t('nav.menu')}", "Menu", "en-GB", &[][..], "locales/en.json:2 nav.menu"),
        ("{t('food.menu')}", "MENU", "en", &[], "locales/en.json:4 food.menu"),
        ("{t('nav.menu')}", "Menu", "fr", &[], "locales/fr.json:2 nav.menu"),
        ("{t('nav.menu')}", "Menu", "en", &["Accueil"], "locales/fr.json:2 nav.menu"),
        ("{t('nav.menu')}", "Menu", "", &[], ""),
        ("{t('bye', { name })}", "À bientôt, Zoë !", "", &[], "locales/fr.json:3 nav.bye"),
        ("{t('food.bye')}", "Bis bald", "de", &[], "locales/de.yml:6 de.food.bye"),
        ("<Trans>See you</Trans>", "Hasta luego", "es", &[], "locales/es/messages.po:2 See you"),
        ("Menu", "Menu", "en", &[], ""),
    ] {
        assert_eq!(text_place(&files, code, text, language, texts), expected, "{code} {language}");
    }
}

#[test]
fn data_is_named_by_its_path_and_a_mere_coincidence_is_not() {
    let files = [
        (
            "src/plans.ts",
            "export const PLANS = [\n{ name: 'Leaf', tier: 'Paid' },\n{ name: 'Pot', note: 'Leaf', tier: 'Paid' },\n];",
        ),
        ("src/Other.jsx", "export const Other = () => <b>Welcome</b>;"),
    ];
    for (code, text, expected) in [
        ("{PLANS.map((plan) => plan.name)}", "Leaf", "src/plans.ts:2 PLANS[0].name"),
        ("{PLANS.map((plan) => plan.note)}", "Leaf", "src/plans.ts:3 PLANS[1].note"),
        ("{PLANS.map((plan) => plan.tier)}", "Paid", ""),
        ("{fromServer}", "Welcome", ""),
    ] {
        assert_eq!(text_place(&files, code, text, "", &[]), expected, "{code}");
    }
}

#[test]
fn in_markdown_a_text_is_in_the_body_or_behind_its_key() {
    let page = "---\ntitle: About\n---\n<h3>{{ t('nav.about') }}</h3>\n\n### Tea";
    let files = [("src/about.md", page), ("locales/en.yml", "nav:\n  about: About\n  tea: Tea")];
    for (text, expected) in [("About", ("locales/en.yml", 2)), ("Tea", ("src/about.md", 6))] {
        let target =
            Target { sought_texts: vec![text.to_owned()], ..seen("h3", text, "src/about.md:", "", "") };
        let found = places(&files, &target).text.unwrap();
        assert_eq!((found.file.as_str(), found.line), expected);
    }
}
