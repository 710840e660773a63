//! The students' page, and the app's view of it.

catalogue! {
    READ: "阅读", "閱讀", "Read";
    READING_EDITION: "阅读版", "閱讀版", "Reading edition";
    READING_EDITION_NOTE:
        "一个网页，手机可用：点术语看定义，每章附记忆卡和练习",
        "一個網頁，手機可用：點術語看定義，每章附記憶卡和練習",
        "One page, for phones too: tap a term for its meaning, with cards and a quiz";
    HOLDS_THE_WHOLE_TEXT:
        "阅读版含所选章节的全文和插图，包括脚注、习题和答案。请确认可以发给学生。",
        "閱讀版含所選章節的全文和插圖，包括註腳、習題和答案。請確認可以發給學生。",
        "The reading edition holds the whole text of these chapters, with their figures, exercises and answers. Make sure that you may share it.";
    SPEAKERS_NOTES: "阅读版含幻灯片备注", "閱讀版含投影片備忘稿", "Speaker's notes in the edition";
    DEFINED_IN_NOTES:
        "这些术语的定义取自幻灯片备注，发给学生前请核对：{}",
        "這些術語的定義取自投影片備忘稿，發給學生前請核對：{}",
        "These definitions are from your speaker's notes, so check them before students have them: {}";
    FIGURES_LEFT_OUT:
        "有 {} 幅插图没能放入，已在文中标出。图表、EMF 图形和文件之外的图片放不进去：可以先另存为 PDF。如果项目是从别处带来的，再添加一次原文件即可。",
        "有 {} 幅插圖沒能放入，已在文中標出。圖表、EMF 圖形和檔案之外的圖片放不進去：可以先另存為 PDF。如果專案是從別處帶來的，再加入一次原檔案即可。",
        "Figures left out: {}. The text marks each. For charts, EMF drawings and pictures that are not inside the file, save it as a PDF. If the project came from elsewhere, add its original files again.";
    FIGURE_NOT_SHOWN: "〔此处有图，未能收入〕", "〔此處有圖，未能收入〕", "[A figure is left out] ";
    HOW_TO_READ:
        "点带绿线的术语看定义，点带橙线的词看它指什么。",
        "點帶綠線的術語看定義，點帶橙線的詞看它指什麼。",
        "Tap a word with a green line for its meaning, and one with an orange line for what it stands for.";
    PRINT_CHAPTER: "打印本章", "列印本章", "Print this chapter";
    DRAWING_FIGURES: "正在处理插图：{} / {}", "正在處理插圖：{} / {}", "Preparing the figures: {} of {}";
    GLOSSARY_HAS_CHANGED: "术语表有更新，刷新", "術語表有更新，重新整理", "Show the newer glossary";
    TERMS_OF_THE_CHAPTER: "本章术语", "本章術語", "Terms of this chapter";
    KINDS_LABEL: "种类：", "種類：", "Kinds: ";
    PARTS_LABEL: "组成：", "組成：", "Parts: ";
    DEFINED_IN_LABEL: "定义见：", "定義見：", "Defined in: ";
    NOT_DEFINED_HERE: "暂无定义", "暫無定義", "No definition is given";
    A_FIGURE: "插图", "插圖", "Figure";
    OPEN_IN_A_BROWSER_TO_PRACTISE:
        "要用记忆卡、练习和搜索，请用浏览器打开这个文件。",
        "要用記憶卡、練習和搜尋，請用瀏覽器開啟這個檔案。",
        "For cards, the quiz and the search, open this file in a browser.";
    MATCHES_FOUND: "找到 {} 处", "找到 {} 處", "Found: {}";
    FIRST_MATCHES: "只列出前 {} 处", "只列出前 {} 處", "The first {} are shown";
    STANDS_FOR: "“{}”即“{}”", "「{}」即「{}」", "“{}” stands for “{}”";
    LIKELY_STANDS_FOR: "“{}”应指“{}”（自动判断）", "「{}」應指「{}」（自動判斷）", "“{}” seems to stand for “{}”";
    SEE_IT_THERE: "看前文", "看前文", "See it in the text";
    PREVIOUS_CHAPTER: "上一章：{}", "上一章：{}", "Before: {}";
    NEXT_CHAPTER: "下一章：{}", "下一章：{}", "Next: {}";
    REVIEW_ALL_CHAPTERS: "总复习", "總複習", "Review of all chapters";
    YOU_ANSWERED: "✕ 你的答案：{}", "✕ 你的答案：{}", "✕ You answered: {}";
    RIGHT_ANSWER: "✓ 正确答案：{}", "✓ 正確答案：{}", "✓ The right answer: {}";
    KNOWN_DUE_AND_NEW: "已掌握 {} · 待复习 {} · 未学 {}", "已掌握 {} · 待複習 {} · 未學 {}", "Known {} · To review {} · New {}";
    FORGET_PROGRESS: "清除这里的进度", "清除這裡的進度", "Clear this progress";
    FORGET_PROGRESS_SURE: "再点一次，确认清除", "再點一次，確認清除", "Press again to clear it";
    PROGRESS_NOT_KEPT:
        "这个浏览器不允许保存，关闭后进度会丢失。",
        "這個瀏覽器不允許儲存，關閉後進度會遺失。",
        "This browser stores nothing, so your progress goes when you close the page.";
}
