//! The page's entry point.

fn main() {
    shuyu::app::page::start();
}
