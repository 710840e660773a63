//! Function words, which no term contains. The lists are of closed word classes, not of any field's vocabulary.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

const CHINESE: &str = "的 了 着 过 地 得 之 所 是 为 在 于 以 及 与 和 或 而 且 并 但 却 则 即 就 都 也 还 又 再 才 很 更 太 较 \
    把 被 将 让 使 给 从 由 对 向 往 到 比 按 据 因 若 如 虽 该 此 这 那 其 各 每 某 本 我 你 您 他 她 它 谁 哪 吗 呢 吧 啊 等 \
    个 种 些 有 会 要 应 需 须 可 能 已 曾 未 没 仅 只 均 皆 来 去 时 中 里 我们 你们 他们 她们 它们 咱们 自己 大家 人们 各自 \
    这个 这些 这种 这样 这里 这类 这一 这是 这时 那个 那些 那么 那样 那种 那里 哪些 什么 怎么 怎样 如何 为什么 其他 其它 其中 其余 \
    每个 各个 各种 各类 各项 某个 某些 某种 一个 一些 一种 一类 一项 一组 一样 一般 一定 一切 一起 一直 一旦 一下 一次 两个 两种 \
    三个 几个 多个 多种 许多 很多 若干 任何 所有 整个 上述 下列 以下 以上 如下 前款 本条 本法 本章 本节 本书 本文 本款 有关 \
    以及 或者 并且 而且 还是 但是 然而 不过 因为 所以 因此 由于 如果 假如 虽然 尽管 即使 无论 不论 只要 只有 除非 除了 除外 \
    不仅 而是 不是 就是 也是 都是 于是 从而 进而 然后 此外 另外 否则 以便 以免 例如 比如 譬如 等等 对于 关于 至于 根据 按照 \
    依照 依据 通过 经过 为了 随着 基于 针对 作为 成为 称为 称作 叫做 叫作 视为 简称 又称 是指 指 所谓 所称 可以 能够 应当 应该 \
    必须 需要 不得 不能 不会 可能 已经 正在 将会 曾经 没有 是否 非常 十分 比较 更加 通常 往往 常常 仍然 甚至 尤其 主要 分别 \
    同时 首先 其次 最后 之间 之后 之前 之中 之一 以后 以前 以内 以外 时候 进行 予以 加以 给予 具有 包括 属于 用于 用来 位于 \
    使用 采用 利用 使得 导致 得到 表明 认为 提出 出现 不同 相应";

const ENGLISH: &str = "a an the this that these those some any each every no all both either neither other another such \
    i me my we us our you your he him his she her it its they them their who whom whose which what there here \
    am is are was were be been being have has had having do does did can could may might must shall should will would \
    and or but nor so yet if then than because while when where whether as although though however thus therefore \
    of in on at by for with without from to into onto upon over under about above below between among through during \
    before after against within across per via not also only very more most less many much several same \
    etc e.g i.e et al fig figure table";

pub fn is_stop_word(word: &str) -> bool {
    static WORDS: LazyLock<FxHashSet<&str>> =
        LazyLock::new(|| CHINESE.split_whitespace().chain(ENGLISH.split_whitespace()).collect());
    // Only a contraction has an apostrophe inside it.
    WORDS.contains(word) || (word.len() > 3 && word.contains(['\'', '’']))
}
