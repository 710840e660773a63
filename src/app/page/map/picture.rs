//! An SVG file as a PNG file, by way of the browser's canvas.

use js_sys::Promise;
use serde_bytes::ByteBuf;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};

use crate::app::page::browser::{Address, bytes_of, document};

/// Twice the pixels of the screen, unless that is more than every browser's canvas holds.
const SCALE: f64 = 2.0;
const MOST_PIXELS: f64 = 16e6;
const LONGEST_SIDE: f64 = 16_000.0;

pub async fn png(svg: &str) -> Result<ByteBuf, JsValue> {
    let (address, image) = (Address::of("image/svg+xml", svg.as_bytes())?, HtmlImageElement::new()?);
    image.set_src(&address.0);
    JsFuture::from(image.decode()).await?;
    let [width, height] = [image.natural_width(), image.natural_height()].map(f64::from);
    let scale = SCALE.min((MOST_PIXELS / (width * height)).sqrt()).min(LONGEST_SIDE / width.max(height));
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width((width * scale) as u32);
    canvas.set_height((height * scale) as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or("no canvas")?.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width * scale, height * scale)?;
    let written = Promise::new(&mut |resolve, reject| {
        if let Err(error) = canvas.to_blob(&resolve) {
            _ = reject.call1(&JsValue::NULL, &error);
        }
    });
    let file: Blob = JsFuture::from(written).await?.dyn_into()?;
    bytes_of(&file).await
}
