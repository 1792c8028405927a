//! Reads an agent's Markdown into blocks of text. HTML stays as it was typed, and a link shows its address.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::model::{Author, Block, Message, ShownMessage, Span, SpanStyle};
use crate::text::clip;

/// As long as a reply can be. Only the overlay's comments can be longer.
const MESSAGE_CHARS: usize = 10_000;

pub(crate) fn shown(message: Message) -> ShownMessage {
    let text = clip(&message.text, MESSAGE_CHARS);
    let blocks = match message.author {
        Author::Agent => read(&text),
        Author::User => vec![Block { marker: None, spans: vec![Span { style: SpanStyle::Span, text }] }],
    };
    ShownMessage {
        author: message.author,
        at: message.at,
        blocks,
        attachments: message.attachments.unwrap_or_default(),
    }
}

/// On one line, and without Markdown's marks.
pub(crate) fn plain(markdown: &str) -> String {
    let text = |block: Block| block.spans.into_iter().map(|span| span.text).collect::<String>();
    read(markdown).into_iter().map(text).collect::<Vec<_>>().join(" ").replace('\n', " ")
}

fn read(markdown: &str) -> Vec<Block> {
    let mut reader = Reader::default();
    for event in Parser::new(markdown) {
        reader.take(event);
    }
    reader.end_block();
    reader.blocks
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    block: Block,
    styles: Vec<SpanStyle>,
    /// The next number of each open list. `None` for bullets.
    lists: Vec<Option<u64>>,
    addresses: Vec<String>,
}

impl Reader {
    fn take(&mut self, event: Event<'_>) {
        let style = self.styles.last().copied().unwrap_or(SpanStyle::Span);
        match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => self.add(style, &text),
            Event::Code(text) => self.add(SpanStyle::Code, &text),
            Event::SoftBreak | Event::HardBreak => self.add(style, "\n"),
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag, style),
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag<'_>) {
        if !matches!(tag, Tag::Strong | Tag::Emphasis | Tag::Link { .. } | Tag::Image { .. }) {
            self.end_block();
        }
        match tag {
            Tag::Strong | Tag::Heading { .. } => self.styles.push(SpanStyle::Strong),
            Tag::Emphasis => self.styles.push(SpanStyle::Em),
            Tag::CodeBlock(_) => self.styles.push(SpanStyle::Code),
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                self.addresses.push(dest_url.to_string())
            }
            Tag::List(first) => self.lists.push(first),
            Tag::Item => {
                self.block.marker = Some(match self.lists.last_mut() {
                    Some(Some(number)) => {
                        *number += 1;
                        format!("{}.", *number - 1)
                    }
                    _ => "•".to_owned(),
                });
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd, style: SpanStyle) {
        match tag {
            TagEnd::Strong | TagEnd::Emphasis | TagEnd::Heading(_) | TagEnd::CodeBlock => {
                self.styles.pop();
            }
            TagEnd::List(_) => {
                self.lists.pop();
            }
            TagEnd::Link | TagEnd::Image => {
                let address = self.addresses.pop().unwrap_or_default();
                if !self.block.spans.last().is_some_and(|span| span.text.ends_with(&address)) {
                    self.add(style, &format!(" ({address})"));
                }
            }
            _ => {}
        }
    }

    fn add(&mut self, style: SpanStyle, text: &str) {
        match self.block.spans.last_mut() {
            Some(last) if last.style == style => last.text += text,
            _ => self.block.spans.push(Span { style, text: text.to_owned() }),
        }
    }

    fn end_block(&mut self) {
        if let Some(last) = self.block.spans.last_mut() {
            last.text.truncate(last.text.trim_end().len());
            self.blocks.push(std::mem::take(&mut self.block));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(markdown: &str) -> Vec<String> {
        let span = |span: Span| match span.style {
            SpanStyle::Span => span.text,
            style => format!("{style:?}[{}]", span.text),
        };
        let block =
            |block: Block| block.marker.into_iter().chain(block.spans.into_iter().map(span)).collect();
        read(markdown).into_iter().map(block).collect()
    }

    #[test]
    fn marks_become_styles_and_lists_get_markers() {
        let markdown = "Use **px-6** or `p-2`?\n\n3. *One*\n4. Two\n   - deep\n\n```css\na {}\n```\nDone";
        let expected =
            ["Use Strong[px-6] or Code[p-2]?", "3.Em[One]", "4.Two", "•deep", "Code[a {}]", "Done"];
        assert_eq!(outline(markdown), expected);
        assert_eq!(plain("# Hi\nUse `p-2`\nnow"), "Hi Use p-2 now");
    }

    #[test]
    fn html_and_addresses_stay_visible_as_text() {
        assert_eq!(outline("In <Button> and <b>x</b>"), ["In <Button> and <b>x</b>"]);
        assert_eq!(outline("<script>a()</script>"), ["<script>a()</script>"]);
        assert_eq!(outline("[docs](http://a.test) <http://b.test>"), ["docs (http://a.test) http://b.test"]);
    }
}
