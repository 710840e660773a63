//! Keeps the work on one item out of the loop over all of them.
//!
//! A browser first runs WebAssembly from a quick, poor translation, and swaps in a good one only between two calls of a
//! function. A loop over a whole book is called once, so whatever is inlined in it stays two or three times slower.
//! Hence this, and the `#[inline(never)]` on functions that take one sentence, term or paragraph.

pub(crate) fn hot<T, R>(mut work: impl FnMut(T) -> R) -> impl FnMut(T) -> R {
    #[inline(never)]
    fn call<T, R>(work: &mut impl FnMut(T) -> R, item: T) -> R {
        work(item)
    }
    move |item| call(&mut work, item)
}
