//! What the workers that answer the page have in common.

use std::cell::RefCell;

use futures::future::{AbortHandle, Abortable};

use super::channel::Reporter;
use super::protocol::Ask;
use crate::workspace::Failure;

/// A request that a worker with the state `W` answers.
pub trait Answer<W>: Ask {
    async fn answer(self, worker: &W, reporter: Reporter) -> Result<Self::Reply, Failure>;
}

/// Makes `serve` from a list of requests. `Worker` must name the worker's state.
macro_rules! serve {
    ($part:ident $requests:ident: $($(#[$about:meta])* $name:ident { $($field:ident: $type:ty),* } -> $reply:ty;)*) => {
        pub fn serve() {
            use $crate::app::channel::{self, pack};
            use $crate::app::protocol::$requests;

            let worker: &'static Worker = Box::leak(Box::default());
            channel::serve(move |request: $requests, reporter| async move {
                match request {
                    $($requests::$name(request) => pack(&request.answer(worker, reporter).await),)*
                }
            });
        }
    };
}
pub(super) use serve as make_serve;

/// A long task of which one runs at a time.
#[derive(Default)]
pub struct Stoppable(RefCell<Option<AbortHandle>>);

impl Stoppable {
    pub fn stop(&self) {
        if let Some(task) = self.0.take() {
            task.abort();
        }
    }

    pub async fn run<T>(&self, task: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
        self.stop();
        let (handle, registration) = AbortHandle::new_pair();
        self.0.replace(Some(handle));
        Abortable::new(task, registration).await.unwrap_or(Err(Failure::Cancelled))
    }
}
