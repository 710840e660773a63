//! Lets a worker hear its messages in the middle of a long task.

use js_sys::Promise;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::MessageChannel;

/// It waits behind the messages that have come. A timer would do so too, but takes four milliseconds at the least.
pub async fn next_turn() {
    let Ok(channel) = MessageChannel::new() else { return };
    let heard = Promise::new(&mut |hear, _| channel.port1().set_onmessage(Some(&hear)));
    if channel.port2().post_message(&JsValue::NULL).is_ok() {
        _ = JsFuture::from(heard).await;
    }
    channel.port1().close();
}
