//! The tools worker's entry point.

fn main() {
    shuyu::app::tools::serve();
}
