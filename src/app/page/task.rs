//! One-off work that a view starts. If it fails, the view says why, and offers to do it again where that may help.

use std::rc::Rc;

use yew::prelude::*;

use super::context::Page;
use super::notices::{alert, failed_files};
use super::widgets::button;
use crate::messages::msg;
use crate::workspace::Failure;

#[derive(Clone)]
struct Failed {
    /// The name of the file that it was about, if any.
    subject: String,
    failure: Failure,
    again: Rc<dyn Fn()>,
}

#[derive(Clone)]
pub struct Tasks {
    failed: Rc<std::cell::RefCell<Vec<Failed>>>,
    redraw: UseForceUpdateHandle,
}

#[hook]
pub fn use_tasks() -> Tasks {
    Tasks { failed: use_mut_ref(Vec::new), redraw: use_force_update() }
}

impl Tasks {
    /// What was said of earlier tasks goes. Tasks that are started together fail in one message.
    pub fn start(&self, subject: String, work: impl AsyncFn() -> Result<(), Failure> + Clone + 'static) {
        self.failed.take();
        self.redraw.force_update();
        let tasks = self.clone();
        wasm_bindgen_futures::spawn_local(async move {
            if let Err(failure) = work().await {
                let (repeating, name) = (tasks.clone(), subject.clone());
                let again = Rc::new(move || repeating.start(name.clone(), work.clone()));
                tasks.failed.borrow_mut().push(Failed { subject, failure, again });
                tasks.redraw.force_update();
            }
        });
    }

    pub fn view(&self, page: &Page) -> Html {
        let failed = self.failed.borrow().clone();
        if failed.is_empty() {
            return Html::default();
        }
        let message = failed_files(page, failed.iter().map(|task| (&task.subject, &task.failure)));
        let passing: Vec<Failed> = failed.into_iter().filter(|task| task.failure.may_pass()).collect();
        let retry = (!passing.is_empty()).then(|| {
            let again = move |_| {
                for task in &passing {
                    (task.again)();
                }
            };
            button("", page.say(msg::RETRY), again.into())
        });
        alert(true, &message, retry.into_iter().collect())
    }
}
