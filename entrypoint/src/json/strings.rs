//! JSON's strings, read a block at a time. A text that holds JSON has an escape every few bytes.

use wide::u8x16;

const BLOCK: usize = 16;

/// What follows the string that `rest` is inside of. `None` if that is not valid.
#[inline(always)]
pub fn skip(mut rest: &[u8]) -> Option<&[u8]> {
    loop {
        let block = first_block(rest);
        let (quotes, backslashes) = (places(block, b'"'), places(block, b'\\'));
        let controls = places(block & u8x16::splat(0xe0), 0);
        // Nothing special, or only escaped quotes.
        if quotes == backslashes << 1 && controls == 0 {
            rest = rest.get(BLOCK..)?;
            continue;
        }
        let plain = bytes_before(quotes | backslashes | controls);
        // Most strings are short, and end here.
        if quotes >> plain & 1 == 1 {
            return rest.get(plain + 1..);
        }
        rest = match &rest[plain..] {
            [b'\\', b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', after @ ..] => after,
            mut escape => take_unit(&mut escape).map(|_| escape)?,
        };
    }
}

/// What the inside of a valid string says, with each lone surrogate as `spell` writes it.
pub fn unescape(inside: &str, spell: fn(u16) -> String) -> Option<String> {
    let mut text = Vec::with_capacity(inside.len() + BLOCK);
    let mut rest = inside.as_bytes();
    while !rest.is_empty() {
        rest = push_while_only_quotes(rest, &mut text);
        let block = first_block(rest);
        let plain = bytes_before(places(block, b'\\'));
        // Copying a whole block and taking some back is quicker than a copy of any length.
        let kept = text.len() + plain.min(rest.len());
        text.extend_from_slice(&block.to_array());
        text.truncate(kept);
        rest = match rest.get(plain..).unwrap_or_default() {
            after if plain == BLOCK => after,
            units @ [_, b'u', ..] => push_units(units, spell, &mut text)?,
            [_, letter, after @ ..] => {
                text.push(if letter.is_ascii_lowercase() { control(*letter) } else { *letter });
                after
            }
            _ => return None,
        };
    }
    String::from_utf8(text).ok()
}

/// Unescapes whole blocks until one has an escape that is no quote, and returns what follows them.
fn push_while_only_quotes<'a>(mut rest: &'a [u8], text: &mut Vec<u8>) -> &'a [u8] {
    while let Some(window) = rest.first_chunk::<{ 2 * BLOCK }>() {
        let mut backslashes = places(first_block(window), b'\\');
        if backslashes & !places(first_block(&window[1..]), b'"') != 0 {
            break;
        }
        let (start, mut removed) = (text.len(), 0);
        text.extend_from_slice(window);
        let room = &mut text[start..start + 2 * BLOCK];
        // At each backslash, what follows it is copied again, one place further left.
        while backslashes != 0 {
            let place = backslashes.trailing_zeros() as usize % BLOCK;
            room[(place - removed) % BLOCK..][..BLOCK].copy_from_slice(&window[place + 1..][..BLOCK]);
            removed += 1;
            backslashes &= backslashes - 1;
        }
        text.truncate(start + BLOCK - removed);
        rest = &rest[BLOCK..];
    }
    rest
}

fn control(letter: u8) -> u8 {
    match letter {
        b'b' => 0x08,
        b'f' => 0x0c,
        b'r' => b'\r',
        b't' => b'\t',
        _ => b'\n',
    }
}

/// Reads a run of `\uXXXX`, in which two may be one character, and returns what follows it.
fn push_units<'a>(mut rest: &'a [u8], spell: fn(u16) -> String, text: &mut Vec<u8>) -> Option<&'a [u8]> {
    let first = take_unit(&mut rest)?;
    for character in
        char::decode_utf16([first].into_iter().chain(std::iter::from_fn(|| take_unit(&mut rest))))
    {
        match character {
            Ok(character) => text.extend(character.encode_utf8(&mut [0; 4]).as_bytes()),
            Err(lone) => text.extend(spell(lone.unpaired_surrogate()).as_bytes()),
        }
    }
    Some(rest)
}

/// Reads one `\uXXXX`, or leaves `rest` as it is.
fn take_unit(rest: &mut &[u8]) -> Option<u16> {
    let (digits, after) = rest.strip_prefix(br"\u")?.split_at_checked(4)?;
    let unit = digits.iter().try_fold(0, |unit, digit| Some(unit * 16 + char::from(*digit).to_digit(16)?))?;
    *rest = after;
    Some(unit as u16)
}

/// Filled up with spaces at the end of `bytes`.
fn first_block(bytes: &[u8]) -> u8x16 {
    u8x16::from_array(bytes.first_chunk().copied().unwrap_or_else(|| {
        let mut block = [b' '; BLOCK];
        block[..bytes.len()].copy_from_slice(bytes);
        block
    }))
}

/// A bit for each byte of the block, set where it is `byte`.
fn places(block: u8x16, byte: u8) -> u32 {
    block.simd_eq(u8x16::splat(byte)).to_bitmask()
}

fn bytes_before(places: u32) -> usize {
    (places | 1 << BLOCK).trailing_zeros() as usize
}
