//! The engine worker's entry point.

fn main() {
    shuyu::app::engine::start();
}
