//! The service worker, without which the page does not open offline, whatever else is stored.

use gloo_timers::future::TimeoutFuture;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Cache, ServiceWorkerRegistration};

use super::browser::{configured_url, window};
use crate::app::packed::packed;

/// Its installation is looked at this often, in milliseconds, and so many times.
const GLANCE: u32 = 200;
const GLANCES: u32 = 900;

/// Service workers need https or localhost, and the one file needs none.
pub fn is_allowed() -> bool {
    packed().is_none()
        && window().is_secure_context()
        && js_sys::Reflect::has(&window().navigator(), &"serviceWorker".into()).unwrap_or(false)
}

/// Waits until it is installed, or has failed to be.
pub async fn install() -> Result<(), JsValue> {
    let registered = window().navigator().service_worker().register("service-worker.js");
    let registration: ServiceWorkerRegistration = JsFuture::from(registered).await?.dyn_into()?;
    for _ in 0..GLANCES {
        if registration.installing().or(registration.waiting()).is_none() {
            break;
        }
        TimeoutFuture::new(GLANCE).await;
    }
    Ok(())
}

/// Whether one is active, and the page of this version is stored for it to serve.
pub async fn serves_page() -> bool {
    let served = async {
        let registration = JsFuture::from(window().navigator().service_worker().get_registration()).await?;
        let registration: ServiceWorkerRegistration = registration.dyn_into()?;
        let cache: Cache =
            JsFuture::from(window().caches()?.open(&configured_url("shuyu-program"))).await?.dyn_into()?;
        let page = JsFuture::from(cache.match_with_str(&registration.scope())).await?;
        Ok::<_, JsValue>(registration.active().is_some() && page.is_truthy())
    };
    served.await.unwrap_or(false)
}
