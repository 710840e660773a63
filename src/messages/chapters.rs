//! Chapters and the scope.

catalogue! {
    CHAPTERS: "章节", "章節", "Chapters";
    CONTENTS: "目录", "目錄", "Contents";
    CHAPTER_NUMBER: "第 {} 章", "第 {} 章", "Chapter {}";
    CHAPTER_NUMBERS: "第 {} 章", "第 {} 章", "Chapters {}";
    ALL_CHAPTERS: "全书", "全書", "All chapters";
    WITH_SCOPE: "{}（{}）", "{}（{}）", "{} ({})";
    INCLUDE_CHAPTER: "包括“{}”", "包括「{}」", "Include “{}”";
    CHAPTER_PROGRESS: "已确认 {} / {}", "已確認 {} / {}", "{} of {} accepted";
    CHAPTER_IS_DRAFT: "草稿", "草稿", "draft";
    CHAPTER_IS_BEING_READ: "精读 {}", "精讀 {}", "{} read";
    CHAPTER_IS_AMONG_THOSE_READ: "精读中", "精讀中", "reading";
    READING_CHAPTERS: "正在精读：{} / {} 章已读完", "正在精讀：{} / {} 章已讀完", "Reading closely: {} of {} chapters done";
    CORRECT_CHAPTERS: "修改分章", "修改分章", "Correct the chapters";
    CHAPTER_TITLE: "第 {} 章的标题", "第 {} 章的標題", "Title of chapter {}";
    JOIN_CHAPTER: "并入上一章", "併入上一章", "Join to the one before";
    START_CHAPTER: "从这里另起一章", "從這裡另起一章", "Start a chapter here";
    SPLIT_NOTE:
        "要分出新的一章，请在原文里选中它开头的文字，再按“从这里另起一章”。",
        "要分出新的一章，請在原文裡選取它開頭的文字，再按「從這裡另起一章」。",
        "To split a chapter, select the first words of the new one in the text, and press “Start a chapter here”.";
    RESET_CHAPTERS: "恢复自动分章", "恢復自動分章", "Use the chapters as found";
    CHANGING_THE_CHAPTERS: "修改分章", "修改分章", "changing the chapters";
    ONLY_ACCEPTED_NOTE: "范围只含已确认的术语。", "範圍只含已確認的術語。", "The scope holds only accepted terms.";
    SHOW_ALL_TERMS: "显示全部", "顯示全部", "Show all";
    OPEN_TEXT: "打开…", "開啟…", "Open…";
}
