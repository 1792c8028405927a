use std::fs;

use redline_setup::{App, Survey, Wiring, find_apps};

use crate::support::*;

fn app_with(world: &World, files: &[(&str, &str)]) -> App {
    let root = world.path("app");
    write(&root.join("package.json"), "{}");
    files.iter().for_each(|(name, text)| write(&root.join(name), text));
    App::at(&root, &root).unwrap().unwrap()
}

fn wire(app: &App) {
    App::apply(&app.plan_wiring(4774).unwrap()).unwrap();
    assert!(app.plan_wiring(4774).unwrap().is_empty(), "a rerun changes it");
    assert_eq!((app.wiring(4774).unwrap(), app.wiring(477).unwrap()), (Wiring::Current, Wiring::OtherPort));
}

fn unwire(app: &App) -> Vec<String> {
    App::apply(&app.plan_unwiring().unwrap()).unwrap();
    let names =
        fs::read_dir(&app.folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name != "package.json").collect()
}

#[test]
fn any_shape_of_config_is_wrapped_and_restored() {
    let forms = [
        (
            "ts",
            "import { defineConfig } from 'vite' // Why\n\nexport default defineConfig({\n  plugins: [],\n})\n",
        ),
        (
            "mts",
            "import a from \"a\";\nconst é = { a } satisfies object;\n// export default 1\nexport default é;",
        ),
        ("js", "import a from 'a'; export default async ({ mode }) => ({ mode })"),
        (
            "mjs",
            "/// <reference types=\"a\" />\nexport default function config() {\n\treturn {};\n}\n\n// End\n\n",
        ),
        ("js", "'use strict';\n/** @type {object} */\nmodule.exports = withOther({ a: 1 });\n"),
        (
            "mjs",
            "/** Mine */\nexport default { ignored }\nfunction ignored() { return ['redline.dev.mjs', 'redline.dev.cjs'] }",
        ),
        ("cjs", "module.exports = {}"),
    ];
    for (framework, (extension, form)) in
        ["vite", "next"].into_iter().flat_map(|name| forms.map(|form| (name, form)))
    {
        for before in [form.to_owned(), format!("\u{feff}{}", form.replace('\n', "\r\n"))] {
            let (world, name) = (World::new(), format!("{framework}.config.{extension}"));
            let app = app_with(&world, &[(&name, &before)]);
            let read = || fs::read_to_string(app.folder.join(&name)).unwrap();
            assert_eq!(app.wiring(4774).unwrap(), Wiring::Absent);
            wire(&app);
            assert!(only_adds(&before, &read()) && has_one_line_ending(&read()), "{}", read());
            assert_eq!((unwire(&app), read()), (vec![name.clone()], before));
        }
    }
}

#[test]
fn the_change_is_in_the_files_own_style() {
    for (before, expected) in [
        (
            "import a from 'a' // Why\n\nexport default a()\n",
            "import a from 'a' // Why\nimport { withRedline } from './redline.dev.mjs'\n\nexport default withRedline(a())\n",
        ),
        (
            "export default {};",
            "import { withRedline } from \"./redline.dev.mjs\";\nexport default withRedline({});",
        ),
        (
            "// @ts-check\nexport default {};",
            "// @ts-check\nimport { withRedline } from \"./redline.dev.mjs\";\nexport default withRedline({});",
        ),
    ] {
        let world = World::new();
        let app = app_with(&world, &[("vite.config.js", before)]);
        wire(&app);
        assert_eq!(fs::read_to_string(app.folder.join("vite.config.js")).unwrap(), expected);
    }
}

#[test]
fn removal_follows_a_formatter_and_later_wrappers_or_says_where_it_cannot() {
    let world = World::new();
    let import = "import { withRedline } from \"./redline.dev.mjs\";\n";
    let app = app_with(
        &world,
        &[(
            "vite.config.js",
            &format!("{import}export default outer(\n  withRedline(\n    a(),\n  ),\n);\n"),
        )],
    );
    unwire(&app);
    assert_eq!(
        fs::read_to_string(app.folder.join("vite.config.js")).unwrap(),
        "export default outer(\n  a(),\n);\n"
    );

    let app = app_with(
        &world,
        &[("vite.config.js", &format!("{import}const config = withRedline({{}});\nexport default config;"))],
    );
    wire(&app);
    assert!(app.plan_unwiring().unwrap_err().to_string().contains("line 2: `withRedline` has been moved"));
}

#[test]
fn an_app_with_no_config_gets_one_for_as_long_as_it_is_wired() {
    for (framework, sign) in [("vite", "index.html"), ("next", "pages")] {
        let world = World::new();
        let package = format!("\u{feff}{{\"dependencies\": {{\"{framework}\": \"*\"}}}}\r\n");
        let app = app_with(&world, &[("package.json", &package), (sign, "")]);
        wire(&app);
        assert_eq!(unwire(&app), [sign]);
    }
}

#[test]
fn what_cannot_be_wired_is_named() {
    for (files, expected) in [
        (&[("vite.config.ts", "\nexport default {{")][..], "vite.config.ts, line 2: "),
        (&[("next.config.js", "")], "no `export default`"),
        (&[("vite.config.js", "export default {}"), ("redline.dev.mjs", "// Mine")], "did not write it"),
    ] {
        let world = World::new();
        let error = app_with(&world, files).plan_wiring(4774).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_monorepos_apps_are_found_and_its_libraries_are_not() {
    let world = World::new();
    for (name, text) in [
        (
            "package.json",
            r#"{"workspaces": [], "scripts": {"dev": "turbo"}, "devDependencies": {"next": "*"}}"#,
        ),
        ("vite.config.ts", ""),
        ("pnpm-lock.yaml", ""),
        (".gitignore", "copy"),
        ("apps/broken/package.json", "{"),
        ("apps/docs/package.json", r#"{"devDependencies": {"made-refine": "*"}}"#),
        ("apps/docs/next.config.js", ""),
        ("apps/web/package.json", r#"{"devDependencies": {"vite": "*"}}"#),
        ("apps/web/index.html", ""),
        ("apps/web/src/main.tsx", ""),
    ] {
        write(&world.path(name), text);
    }
    for folder in ["packages/ui", "node_modules/app", "copy"] {
        write(&world.path(folder).join("package.json"), "{}");
        write(
            &world.path(folder).join(if folder == "packages/ui" {
                "vite.config.ts"
            } else {
                "next.config.js"
            }),
            "",
        );
    }
    let found = |from: &str| -> Vec<_> {
        let apps = find_apps(&world.path(from), &world.path("")).unwrap();
        apps.iter()
            .map(|app| (world.machine.abbreviate(&app.folder), app.overlay_install_command()))
            .collect()
    };
    let both = [
        ("~/apps/docs".to_owned(), None),
        ("~/apps/web".to_owned(), Some("pnpm add -D made-refine".to_owned())),
    ];
    assert_eq!((found(""), found("apps")), (both.to_vec(), both.to_vec()));
    assert_eq!(found("apps/web/src"), both[1..]);
}

#[test]
fn the_install_command_is_the_package_managers() {
    for (file, expected) in [
        (("README.md", ""), "npm install -D made-refine"),
        (("yarn.lock", ""), "yarn add -D made-refine"),
        (("bun.lock", ""), "bun add -d made-refine"),
        (("package.json", r#"{"packageManager": "pnpm@10.0.0"}"#), "pnpm add -D made-refine"),
    ] {
        let world = World::new();
        assert_eq!(
            app_with(&world, &[("vite.config.js", ""), file]).overlay_install_command().unwrap(),
            expected
        );
    }
}

#[test]
fn only_a_mount_in_code_counts() {
    let import = "import { DirectEdit } from 'made-refine';\n";
    for (code, expected) in [
        ("", false),
        ("// <DirectEdit />", false),
        ("const app = <>{/* <DirectEdit /> */}</>;", false),
        ("const app = <a href='//é'>{DEV && <DirectEdit />}</a>;", true),
        ("const Lazy = dynamic(() => import('made-refine').then((overlay) => overlay.DirectEdit));", true),
    ] {
        let world = World::new();
        write(&world.path("src/main.js"), &format!("{import}{code}"));
        assert_eq!(Survey::of(&world.path(""), 4774).is_mounted, expected, "{code}");
    }
}
