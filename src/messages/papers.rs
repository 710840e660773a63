//! Questions, and the paper: as it is edited, and as it is printed.

catalogue! {
    SHORT_ANSWER: "简答题", "簡答題", "Short answer";
    NAME_THE_KINDS: "{}有哪些种类？请写出 {} 种。", "{}有哪些種類？請寫出 {} 種。", "What kinds of {} are there? Name {}.";
    NAME_THE_PARTS: "{}由哪些部分组成？请写出 {} 个。", "{}由哪些部分組成？請寫出 {} 個。", "What is {} made up of? Name {} parts.";
    WHICH_IS_A_KIND: "下列哪一项属于{}？", "下列哪一項屬於{}？", "Which of these is a kind of {}?";
    WHICH_IS_A_PART: "下列哪一项是{}的组成部分？", "下列哪一項是{}的組成部分？", "Which of these is a part of {}?";
    TELL_THE_DIFFERENCE: "简述{}与{}的区别。", "簡述{}與{}的區別。", "How do {} and {} differ?";
    LACKING: "{}少了 {} 题：{}", "{}少了 {} 題：{}", "{}: {} short. {}";
    LACKING_NOTE:
        "每个术语只考一次，这个范围里能出的题已经用完。可以确认更多术语（把握不大的不出题），多选几章，或自己出题。",
        "每個術語只考一次，這個範圍裡能出的題已經用完。可以確認更多術語（把握不大的不出題），多選幾章，或自己出題。",
        "Each term is asked once, and the scope has no more to ask. Accept more entries, since doubtful ones are not asked; take in more chapters; or write your own questions.";
    NEEDS_WRONG_ANSWERS:
        "每题要有一条不泄露答案的定义，和三个不能一眼排除的干扰项。",
        "每題要有一條不洩露答案的定義，和三個不能一眼排除的干擾項。",
        "Each needs a definition that does not give its term away, and three fair wrong answers.";
    NEEDS_FAIR_STEM:
        "每题要有一条不泄露答案的定义。",
        "每題要有一條不洩露答案的定義。",
        "Each needs a definition that does not give its term away.";
    NEEDS_DEFINITION:
        "每题要有一条能独立成句的定义。",
        "每題要有一條能獨立成句的定義。",
        "Each needs a definition that stands by itself.";
    NEEDS_SIBLINGS:
        "每题要有一个分了种类或部分的术语，或两个并列定义的术语。",
        "每題要有一個分了種類或部分的術語，或兩個並列定義的術語。",
        "Each needs a term with kinds or parts, or two like terms that are defined side by side.";
    QUESTION_CHANGED:
        "出题以后，它用到的术语有了改动。",
        "出題以後，它用到的術語有了改動。",
        "An entry that it uses has changed since it was set.";
    QUESTION_DROPPED: "它的术语已不在术语表里。", "它的術語已不在術語表裡。", "Its term is no longer in the glossary.";
    QUESTION_REJECTED: "它的术语已被剔除。", "它的術語已被剔除。", "Its term has been rejected.";
    QUESTION_OUT_OF_SCOPE:
        "它不在当前范围内，不会导出。",
        "它不在目前範圍內，不會匯出。",
        "It is outside the scope, and is left out of exports.";
    QUESTION_UNFINISHED:
        "题干或答案还没写，不会导出。",
        "題幹或答案還沒寫，不會匯出。",
        "It lacks its wording or its answer, and is left out of exports.";
    QUESTIONS_LEFT_OUT:
        "试卷里有 {} 题不在当前范围内或没有写完，没有导出。",
        "試卷裡有 {} 題不在目前範圍內或沒有寫完，沒有匯出。",
        "Questions left out, as they are outside the scope or unfinished: {}.";
    QUESTIONS_STALE:
        "有 {} 题的术语已被改动或剔除，请在“试卷”里核对。",
        "有 {} 題的術語已被改動或剔除，請在「試卷」裡核對。",
        "Questions whose entries have changed or been rejected: {}. Check them under Paper.";
    RENEW_QUESTION: "按现在的术语重出", "按現在的術語重出", "Update it";
    RENEW_OWN_QUESTION: "重出，不要我的改写", "重出，不要我的改寫", "Update it, and drop my wording";
    KEEP_QUESTION: "保持原样", "保持原樣", "Keep it as it is";
    CHOICE_REPEATED:
        "这道题已有相同的选项，所以没有改动。",
        "這道題已有相同的選項，所以沒有改動。",
        "The question has that choice already, so nothing was changed.";
    CANNOT_RENEW:
        "这个术语现在出不了题。可以改写这道题，或删去它。",
        "這個術語現在出不了題。可以改寫這道題，或刪去它。",
        "That entry no longer makes a question. You can reword this one, or drop it.";
    HERS: "重新出题时保留", "重新出題時保留", "stays when the paper is set anew";
    WRITE_A_QUESTION: "＋ 自己出题", "＋ 自己出題", "+ Write one";
    CHOICE_LETTER: "选项 {}", "選項 {}", "Choice {}";
    MARK_RIGHT: "这是正确答案", "這是正確答案", "This is the right answer";
    PAPER_TITLE: "试卷标题", "試卷標題", "Title of the paper";
    PAPER_OF: "{} 试卷", "{} 試卷", "{} exam";
    PAPER_LETTER: "{}（{} 卷）", "{}（{} 卷）", "{}, paper {}";
    FULL_MARKS: "满分 {} 分", "滿分 {} 分", "{} marks in all";
    CLASS: "班级", "班級", "Class";
    STUDENT_NUMBER: "学号", "學號", "No.";
    NAME: "姓名", "姓名", "Name";
    SECTION_NUMBER: "题号", "題號", "Part";
    TOTAL: "总分", "總分", "Total";
    EARNED: "得分", "得分", "Score";
    KEY_OF: "{} 参考答案", "{} 參考答案", "{}: key";
    ADDING_A_QUESTION: "添加题目", "新增題目", "adding a question";
    RENAMING_THE_PAPER: "修改试卷标题", "修改試卷標題", "changing the paper's title";
    RENEWING_QUESTION: "重出第 {} 题", "重出第 {} 題", "updating question {}";
    KEEPING_QUESTION: "保留第 {} 题", "保留第 {} 題", "keeping question {}";
    CHANGING_THE_KEY: "修改第 {} 题的答案", "修改第 {} 題的答案", "changing the answer of question {}";
    PAPER_OF_DRAFT:
        "这个范围还没精读完。读完以后再出题，题目更多也更准。",
        "這個範圍還沒精讀完。讀完以後再出題，題目更多也更準。",
        "The scope has not all been read closely yet. Once it has, there will be more questions, and better ones.";
    NOT_PRINTED:
        "这些题不在当前范围内或没有写完，不会导出：{}",
        "這些題不在目前範圍內或沒有寫完，不會匯出：{}",
        "Left out of exports, as they are outside the scope or unfinished: {}";
    TO_BE_CHECKED: "这些题的术语有了改动，请核对：{}", "這些題的術語有了改動，請核對：{}", "Check these, whose entries have changed: {}";
    BACK_TO_ITS_SCOPE: "回到出题时的范围", "回到出題時的範圍", "Go back to the paper's scope";
    QUESTION_REPEATED: "另一道题也考这个术语。", "另一道題也考這個術語。", "Another question asks the same term.";
}
