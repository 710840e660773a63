//! The PDF worker's entry point.

fn main() {
    shuyu::app::helpers::serve_pdf();
}
