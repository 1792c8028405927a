//! Checks JSON as RFC 8259 has it. Each function gives what follows the part that it names.

use super::strings;

/// It keeps its own stack, so that no depth overflows the thread's.
pub fn skip_value(mut rest: &[u8]) -> Option<&[u8]> {
    let mut closers = Vec::new();
    loop {
        rest = match skip_space(rest) {
            [b'"', after @ ..] => strings::skip(after)?,
            [opener @ (b'{' | b'['), after @ ..] => {
                let closer = if *opener == b'{' { b'}' } else { b']' };
                match skip_space(after) {
                    [first, after @ ..] if *first == closer => after,
                    inside => {
                        closers.push(closer);
                        rest = skip_key(closer, inside)?;
                        continue;
                    }
                }
            }
            [b't', after @ ..] => after.strip_prefix(b"rue")?,
            [b'f', after @ ..] => after.strip_prefix(b"alse")?,
            [b'n', after @ ..] => after.strip_prefix(b"ull")?,
            number => skip_number(number)?,
        };
        rest = loop {
            let Some(&closer) = closers.last() else { return Some(rest) };
            match skip_space(rest) {
                [b',', after @ ..] => break skip_key(closer, after)?,
                last => rest = last.strip_prefix(&[closer])?,
            }
            closers.pop();
        };
    }
}

pub fn skip_space(mut rest: &[u8]) -> &[u8] {
    while let [b' ' | b'\t' | b'\r' | b'\n', after @ ..] = rest {
        rest = after;
    }
    rest
}

/// An array's items have none.
#[inline(always)]
fn skip_key(closer: u8, rest: &[u8]) -> Option<&[u8]> {
    if closer == b']' {
        return Some(rest);
    }
    skip_space(strings::skip(skip_space(rest).strip_prefix(b"\"")?)?).strip_prefix(b":")
}

fn skip_number(number: &[u8]) -> Option<&[u8]> {
    let whole = number.strip_prefix(b"-").unwrap_or(number);
    let mut rest = whole.strip_prefix(b"0").or_else(|| skip_digits(whole))?;
    if let [b'.', fraction @ ..] = rest {
        rest = skip_digits(fraction)?;
    }
    match rest {
        [b'e' | b'E', b'+' | b'-', exponent @ ..] | [b'e' | b'E', exponent @ ..] => skip_digits(exponent),
        _ => Some(rest),
    }
}

fn skip_digits(rest: &[u8]) -> Option<&[u8]> {
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    (digits > 0).then(|| &rest[digits..])
}
