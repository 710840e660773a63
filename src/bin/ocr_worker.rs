//! The OCR worker's entry point.

fn main() {
    shuyu::app::ocr::serve();
}
