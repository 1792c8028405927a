use redline_source::diff;

#[test]
fn a_change_comes_with_two_lines_around_it() {
    assert_eq!(diff("a\nb\nc\nd\ne\nf\ng", "a\nb\nc\nD\ne\nf\ng"), "@@ -2,5 +2,5 @@\n b\n c\n-d\n+D\n e\n f");
    assert_eq!(diff("", "a\n"), "@@ -0,0 +1 @@\n+a");
    assert_eq!(diff("a\n", "a\n"), "");
}

#[test]
fn a_long_diff_is_cut_and_says_so() {
    let lines = |letter: char| (0..40_000).map(|number| format!("{letter}{number}\n")).collect::<String>();
    let long = diff(&lines('a'), &lines('b'));
    assert_eq!(long.lines().count(), 161);
    assert_eq!(long.lines().last(), Some("@@ 79841 more lines @@"));
    assert_eq!(diff("", &"é".repeat(1_000)).lines().last().unwrap().chars().count(), 300);
}

#[test]
fn a_change_is_found_until_it_is_undone() {
    for (before, after, now, expected) in [
        ("a\nold\nb\n", "a\nnew\nb\n", "top\na\n  new\nb\n", true),
        ("a\nold\nb\n", "a\nnew\nb\n", "x\nnew\ny\n", true),
        ("a\nold\nb\n", "a\nnew\nb\n", "a\r\nold\r\nb\r\n", false),
        ("a\nold\nb\n", "a\nnew\nb\n", "a\nother\nb\n", false),
        ("a\nb\nc\n", "a\nc\nb\n", "a\nb\nc\n", false),
        ("a\ngone\n", "a\n", "a\n", true),
        ("a\ngone\n", "a\n", "a\ngone\n", false),
        ("a\n", "a\nadded\n", "a\nadded\n", true),
        ("", "new file\n", "", false),
    ] {
        let hunks = redline_source::diff(before, after);
        assert_eq!(redline_source::has_change(now, &hunks), expected, "{hunks} in {now:?}");
    }
}
