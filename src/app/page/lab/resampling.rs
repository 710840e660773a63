//! The resamplers on points in a plane, a step at a time.

use yew::prelude::*;

use super::charts::{dot, figure, legend, line};
use super::exhibit;
use crate::app::page::context::{Page, State, use_page, use_view_state};
use crate::app::page::controls::{Pager, choice};
use crate::app::page::reply::use_reply;
use crate::app::page::widgets::{decimal, group, text};
use crate::app::protocol::Resample;
use crate::lab::definitions::Scatter;
use crate::learn::resample::Resampler;
use crate::messages::{Message, msg};

const SIZE: [u32; 2] = [480, 300];
const RESAMPLERS: [(Resampler, Message); 5] = [
    (Resampler::Distance, msg::BY_DISTANCES_PUBLISHED),
    (Resampler::Random, msg::RANDOM_COPIES),
    (Resampler::Smote, msg::SMOTE),
    (Resampler::BorderlineSmote, msg::BORDERLINE_SMOTE),
    (Resampler::SafeLevelSmote, msg::SAFE_LEVEL_SMOTE),
];

#[derive(Default)]
struct Walk {
    resampler: usize,
    step: usize,
}

/// Each step adds one sample, and a last one drops negatives if the method does.
fn stepped(page: &Page, walk: &State<Walk>, Scatter { points, plan }: &Scatter) -> Html {
    let steps = plan.added.len() + usize::from(!plan.dropped.is_empty());
    let step = walk.get().step.min(steps);
    let place = |at: usize| [0, 1].map(|axis| f64::from(points[at].0[axis]) * f64::from(SIZE[axis]));
    let latest = plan.added.get(step.wrapping_sub(1));
    let mut parts: Vec<Html> = latest.iter().map(|new| line("third", &[place(new.from), place(new.to)])).collect();
    for (at, (_, positive)) in points.iter().enumerate() {
        let dropped = step > plan.added.len() && plan.dropped.contains(&at);
        parts.push(dot(
            if *positive {
                "first"
            } else if dropped {
                "dropped"
            } else {
                "second"
            },
            place(at),
            if *positive { 6.0 } else { 4.5 },
        ));
    }
    for new in plan.added.iter().take(step) {
        let between = [0, 1]
            .map(|axis| place(new.from)[axis] + f64::from(new.gap) * (place(new.to)[axis] - place(new.from)[axis]));
        parts.push(dot("third", between, if Some(new) == latest { 7.0 } else { 3.5 }));
    }
    let caption = match latest {
        _ if step == 0 => page.say(msg::BEFORE_RESAMPLING).to_owned(),
        Some(new) => page.fill(msg::SAMPLE_ADDED, &[&decimal(new.gap, 2)]),
        None => page.fill(msg::NEGATIVES_DROPPED, &[&plan.dropped.len()]),
    };
    let names = [msg::STEP_BACK, msg::STEP_FORWARD];
    let pager = Pager { at: step, count: steps + 1, stride: 1, names };
    let parts = vec![
        figure(&caption, SIZE, parts),
        legend(&page.say_all(&[msg::POSITIVE, msg::NEGATIVE, msg::NEW_SAMPLE])),
        pager.sliding(page.locale, walk.on(|walk, step| walk.step = step)),
        text("p", "caption", &caption),
    ];
    group("div", "", parts)
}

#[function_component]
pub fn Resampling() -> Html {
    let (page, walk) = (&use_page(), use_view_state::<Walk>());
    let chosen = walk.get().resampler;
    let scatter = use_reply(Some(Resample { resampler: RESAMPLERS[chosen].0 })).or_earlier();
    let names = page.say_all(&RESAMPLERS.map(|resampler| resampler.1));
    let choice = choice(page.say(msg::METHOD), &names, chosen, walk.on(|walk, at| walk.resampler = at));
    let note = msg::RESAMPLING_NOTE;
    exhibit(page, msg::RESAMPLING, note, vec![choice, scatter.draw(page, |scatter| stepped(page, &walk, scatter))])
}
