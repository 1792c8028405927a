//! Checks pictures, and scales the user's down to what a model takes.

use std::io::{Cursor, Read};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, Rgba, RgbaImage, imageops,
};
use tokio::sync::Semaphore;

use crate::model::PictureData;
use crate::text::inline;
use crate::{Error, Result, blocking};

/// Of a file that the user attaches.
pub const MAX_ATTACHMENT_BYTES: usize = 10 * 1024 * 1024;
const MAX_ATTACHMENT_MEGAPIXELS: u64 = 25;
const MAX_DECODED_BYTES: u64 = 200 * 1024 * 1024;
/// Models scale a larger picture down themselves.
const MAX_SIDE: u32 = 1568;
/// The most that a reply takes, in Base64, then fit one request's body.
const MAX_BYTES: usize = 360 * 1024;
const JPEG_QUALITY: u8 = 85;
const NAME_CHARS: usize = 80;

/// A decoded picture is large, so they take turns.
static DECODING: Semaphore = Semaphore::const_new(1);

/// A picture that is within the bounds, and that decodes.
#[derive(Debug, Clone)]
pub struct Image {
    pub(crate) media_type: &'static str,
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) bytes: Vec<u8>,
}

pub(crate) fn to_data(media_type: &str, bytes: &[u8]) -> PictureData {
    PictureData { media_type: media_type.to_owned(), base64: BASE64_STANDARD.encode(bytes) }
}

/// For a picture that Redline's own programs have scaled.
pub(crate) async fn check(data: PictureData) -> Result<Image> {
    in_turn(move || {
        let refused =
            || Error::BadPicture("This is no picture that Redline has scaled. Attach it again.".to_owned());
        let bytes = BASE64_STANDARD.decode(data.base64).map_err(|_| refused())?;
        let format = format_of(&bytes).filter(|_| bytes.len() <= MAX_BYTES).ok_or_else(refused)?;
        let mut limits = Limits::default();
        (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
        let decoded = reader(&bytes, format, limits).decode().map_err(|_| refused())?;
        Ok(Image {
            media_type: format.to_mime_type(),
            width: decoded.width(),
            height: decoded.height(),
            bytes,
        })
    })
    .await
}

/// Makes a pasted file ready to attach.
pub async fn scale_attachment(name: String, bytes: Vec<u8>) -> Result<PictureData> {
    in_turn(move || scale(&name, &bytes)).await
}

/// Makes a file ready to attach. This blocks.
pub fn read_attachment(path: &Path) -> Result<PictureData> {
    let unreadable =
        |error: std::io::Error| Error::Unreadable { path: path.into(), problem: error.to_string() };
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path).map_err(unreadable)?;
    file.take(MAX_ATTACHMENT_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    scale(&path.file_name().unwrap_or_default().to_string_lossy(), &bytes)
}

async fn in_turn<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let turn = DECODING.acquire().await;
    let done = blocking::run(move || {
        let _turn = turn;
        work()
    });
    done.await.map_err(|_| Error::BadPicture("The picture cannot be read. Save it again.".to_owned()))?
}

/// Always encodes it anew, which also drops what a camera has noted, such as the place.
fn scale(name: &str, bytes: &[u8]) -> Result<PictureData> {
    let refused = |problem: String| Error::BadPicture(format!("{} {problem}.", inline(name, NAME_CHARS)));
    if bytes.len() > MAX_ATTACHMENT_BYTES {
        return Err(refused(format!("is over {} MB. Attach a smaller picture", MAX_ATTACHMENT_BYTES >> 20)));
    }
    let format = format_of(bytes)
        .ok_or_else(|| refused("is not a PNG, JPEG or WebP picture. Save it as one of those".to_owned()))?;
    let scaled = decode(bytes, format).and_then(encode);
    scaled.map_err(|error| match error {
        ImageError::Limits(_) => {
            refused(format!("has over {MAX_ATTACHMENT_MEGAPIXELS} million pixels. Attach a smaller picture"))
        }
        _ => refused("is damaged or incomplete. Save it again".to_owned()),
    })
}

/// By its content, since a name may be wrong.
fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    let format = image::guess_format(bytes).ok()?;
    [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP].contains(&format).then_some(format)
}

fn reader(bytes: &[u8], format: ImageFormat, limits: Limits) -> ImageReader<Cursor<&[u8]>> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    reader
}

fn decode(bytes: &[u8], format: ImageFormat) -> Result<DynamicImage, ImageError> {
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_DECODED_BYTES);
    let mut decoder = reader(bytes, format, limits).into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_ATTACHMENT_MEGAPIXELS * 1_000_000 {
        return Err(ImageError::Limits(image::error::LimitError::from_kind(
            image::error::LimitErrorKind::DimensionError,
        )));
    }
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    if width.max(height) > MAX_SIDE {
        image = image.thumbnail(MAX_SIDE, MAX_SIDE);
    }
    image.apply_orientation(orientation);
    Ok(image)
}

/// As a PNG where that is small enough, since it keeps text sharp.
fn encode(image: DynamicImage) -> Result<PictureData, ImageError> {
    let (image, mut bytes) = (image.into_rgba8(), Vec::new());
    image.write_with_encoder(PngEncoder::new(&mut bytes))?;
    if bytes.len() <= MAX_BYTES {
        return Ok(to_data("image/png", &bytes));
    }
    let mut on_white = RgbaImage::from_pixel(image.width(), image.height(), Rgba([255; 4]));
    imageops::overlay(&mut on_white, &image, 0, 0);
    let mut image = DynamicImage::from(DynamicImage::from(on_white).into_rgb8());
    loop {
        bytes.clear();
        image.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))?;
        if bytes.len() <= MAX_BYTES {
            return Ok(to_data("image/jpeg", &bytes));
        }
        let side = image.width().max(image.height()) * 3 / 4;
        image = image.thumbnail(side, side);
    }
}

#[cfg(test)]
mod tests {
    use image::{GrayImage, RgbImage};

    use super::*;

    fn file(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        image.into().write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    }

    async fn attached(bytes: &[u8]) -> (&'static str, u32, u32) {
        let image = check(scale("a", bytes).unwrap()).await.unwrap();
        (image.media_type, image.width, image.height)
    }

    #[tokio::test]
    async fn each_format_is_scaled_for_a_model() {
        for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
            assert_eq!(attached(&file(RgbImage::new(3136, 20), format)).await, ("image/png", 1568, 10));
        }
        assert_eq!(attached(&file(GrayImage::new(1, 9000), ImageFormat::Png)).await, ("image/png", 1, 1568));
    }

    #[tokio::test]
    async fn noise_is_made_to_fit() {
        let mut random = fastrand::Rng::with_seed(1);
        let noise = RgbImage::from_fn(700, 700, |_, _| [0; 3].map(|_| random.u8(..)).into());
        let (media_type, width, _) = attached(&file(noise, ImageFormat::Png)).await;
        assert_eq!((media_type, width), ("image/jpeg", 393));
    }

    #[test]
    fn anything_else_is_refused_with_the_cause() {
        let png = file(RgbImage::new(50, 50), ImageFormat::Png);
        for (bytes, expected) in [
            (b"GIF89a".to_vec(), "a is not a PNG, JPEG or WebP picture."),
            (b"<svg/>".to_vec(), "a is not a PNG, JPEG or WebP picture."),
            (Vec::new(), "a is not a PNG, JPEG or WebP picture."),
            (png[..png.len() / 2].to_vec(), "a is damaged or incomplete."),
            (vec![0; MAX_ATTACHMENT_BYTES + 1], "a is over 10 MB."),
            (file(GrayImage::new(5001, 5000), ImageFormat::Png), "a has over 25 million pixels."),
        ] {
            let error = scale("a", &bytes).unwrap_err().to_string();
            assert!(error.starts_with(expected), "{error}");
        }
    }
}
