//! The header, the first screen, the map, study and the paper.

catalogue! {
    ALL_TERMS: "整个术语表", "整個術語表", "All terms";
    SCOPE_ACCEPTED: "已确认的术语", "已確認的術語", "Accepted";
    FROM: "范围", "範圍", "From";
    FLIGHT: "飞行原理", "飛行原理", "Flight";
    NETWORKS: "计算机网络", "電腦網路", "Networks";
    CELLS_TRADITIONAL: "细胞（繁体）", "細胞（繁體）", "Cells (Traditional)";
    REVISE_TEXT: "修改原文", "修改原文", "Revise text";
    NEW_TEXT: "新文本", "新文本", "New text";
    INPUT: "输入", "輸入", "Input";
    TEXT_TO_ANALYSE: "要分析的文本", "要分析的文本", "Text to analyse";
    PASTE_PROMPT: "在这里粘贴文本或截图，或把文件拖进来", "在這裡貼上文本或截圖，或把檔案拖進來", "Paste text or a screenshot here, or drop files";
    ANALYSE: "分析", "分析", "Analyse";
    CHOOSE_FILES: "选择文件", "選擇檔案", "Choose files";
    OR_TRY_AN_EXAMPLE: "或试试示例：", "或試試示例：", "Or try an example:";
    NEXT_AND_PREVIOUS_ENTRY: "下一条 / 上一条", "下一條 / 上一條", "Next and previous entry";
    ACCEPT_AND_MOVE_ON: "确认并移到下一条", "確認並移到下一條", "Accept, and move on";
    REJECT_AND_MOVE_ON: "剔除并移到下一条", "剔除並移到下一條", "Reject, and move on";
    EDIT_THE_DEFINITION: "编辑定义", "編輯定義", "Edit the definition";
    UNDO_AND_REDO: "撤销 / 重做", "復原 / 重做", "Undo and redo";
    ANALYSE_THE_PASTE_BOX: "分析粘贴框里的文本", "分析文字框裡的文本", "Analyse the paste box";
    ESCAPE_EFFECT:
        "关闭面板，或放弃正在输入的名称",
        "關閉面板，或放棄正在輸入的名稱",
        "Close a panel, or drop a half-typed name";
    CONCEPT_MAP: "概念图", "概念圖", "Concept map";
    A_KIND: "种类", "種類", "kind";
    PART: "部分", "部分", "part";
    MIND_MAP: "思维导图", "心智圖", "Mind map";
    NETWORK: "关系网", "關係網", "Network";
    MAP_NOTE:
        "点术语看定义。用鼠标把它拖到另一个术语上，可以改变它的归属。",
        "點術語看定義。用滑鼠把它拖到另一個術語上，可以改變它的歸屬。",
        "Tap a term for its definition. With a mouse, drag it onto another to make that its parent.";
    NETWORK_NOTE:
        "一个术语的上下位和相关术语。点术语看定义。",
        "一個術語的上下位和相關術語。點術語看定義。",
        "What one term is linked and related to. Tap a term for its definition.";
    NOTHING_TO_MAP: "这个范围里还没有术语。", "這個範圍裡還沒有術語。", "The scope has no terms yet.";
    FOLD_BRANCH: "收起“{}”", "收合「{}」", "Fold “{}”";
    UNFOLD_BRANCH: "展开“{}”", "展開「{}」", "Unfold “{}”";
    EDIT_ENTRY: "修改词条", "修改詞條", "Edit the entry";
    SHOW_NETWORK: "以它为中心", "以它為中心", "Show its network";
    EXPORT_PNG: "导出 PNG", "匯出 PNG", "Export PNG";
    EXPORT_OUTLINE: "导出 XMind 大纲", "匯出 XMind 大綱", "Outline for XMind";
    ZOOM_OUT: "缩小", "縮小", "Zoom out";
    ZOOM_IN: "放大", "放大", "Zoom in";
    FIT: "全图", "全圖", "Fit";
    EXPORT_SVG: "导出 SVG", "匯出 SVG", "Export SVG";
    QUESTION_COUNT: "题数", "題數", "Count";
    MARKS_EACH: "每题分", "每題分", "Marks";
    DROP_THIS_QUESTION: "删去此题", "刪去此題", "Drop this question";
    MODEL_ANSWER: "参考答案", "參考答案", "Model answer";
    STEM: "题干", "題幹", "Wording";
    SWAP_THIS_WRONG_ANSWER: "换一个干扰项", "換一個干擾項", "Swap this wrong answer";
    PUT_IN_STATEMENT: "用它填空", "用它填空", "Put it in the statement";
    SET_THE_PAPER: "出题", "出題", "Set the paper";
    SET_IT_ANEW: "重新出题", "重新出題", "Set it anew";
    PAPER_A_WORD: "A 卷（Word）", "A 卷（Word）", "Paper A (Word)";
    PAPER_B_WORD: "B 卷（Word）", "B 卷（Word）", "Paper B (Word)";
    PAPER_TOTAL:
        "{} 题，共 {} 分。其他格式见“导出”。",
        "{} 題，共 {} 分。其他格式見「匯出」。",
        "{} questions, {} marks. Export has other formats.";
    WORKING: "正在计算…", "正在計算…", "Working…";
    MAP: "概念图", "概念圖", "Map";
    STUDY: "练习", "練習", "Study";
    PAPER: "试卷", "試卷", "Paper";
    COMPARE_WORDS: "词语比较", "詞語比較", "Compare";
    LAB: "实验室", "實驗室", "Lab";
    VIEWS: "视图", "檢視", "Views";
    SWITCH_LIGHT_AND_DARK: "切换深浅色", "切換深淺色", "Switch light and dark";
    BRING_A_TEXT: "放进资料", "放進資料", "Bring a text";
    BRING_A_TEXT_NOTE:
        "Word、PDF、幻灯片、网页、LaTeX、扫描件或照片，简体繁体都可以。",
        "Word、PDF、投影片、網頁、LaTeX、掃描檔或照片，簡體繁體都可以。",
        "Word, PDF, slides, web pages, LaTeX, scans or photos, in Simplified or Traditional Chinese.";
    CHECK_THE_TERMS: "核对术语", "核對術語", "Check the terms";
    CHECK_THE_TERMS_NOTE:
        "每条术语都带着定义、出处和相关术语，可以确认、修改、合并。",
        "每條術語都帶著定義、出處和相關術語，可以確認、修改、合併。",
        "Each comes with its definition, its source and related terms, to accept, edit or merge.";
    TAKE_IT_TO_CLASS: "带进课堂", "帶進課堂", "Take it to class";
    TAKE_IT_TO_CLASS_NOTE:
        "导出讲义、测验、Anki 卡片、Excel 表格或翻译术语库。",
        "匯出講義、測驗、Anki 卡片、Excel 表格或翻譯術語庫。",
        "Export a handout, a quiz, Anki cards, a spreadsheet or a termbase.";
    CARRY_ON: "继续上次的工作", "繼續上次的工作", "Carry on";
    HEADLINE: "把专业资料变成术语表", "把專業資料變成術語表", "Turn technical Chinese into a glossary";
    NEEDS_A_TEXT: "先放进一段文本", "先放進一段文本", "This view needs a text first";
    PRIVACY_NOTE:
        "全部在你的浏览器里完成，文本不会发往任何地方。",
        "全部在你的瀏覽器裡完成，文本不會發往任何地方。",
        "It all happens in your browser. Your text is sent nowhere.";
    YOUR_ANSWER: "你的答案", "你的答案", "Your answer";
    RIGHT: "✓ 对了：{}", "✓ 對了：{}", "✓ Right: {}";
    THE_ANSWER_IS: "✕ 正确答案是：{}", "✕ 正確答案是：{}", "✕ The answer is {}";
    OF_RIGHT: "答对 {} / {}", "答對 {} / {}", "{} of {} right";
    ANOTHER_ROUND: "再来一组", "再來一組", "Another round";
    NO_QUESTIONS_YET:
        "题目来自有定义的术语，而这个范围里还没有。",
        "題目來自有定義的術語，而這個範圍裡還沒有。",
        "Questions are made from terms with definitions, and there are none here yet.";
    FLASH_CARDS: "记忆卡", "記憶卡", "Flash cards";
    ALL_QUESTIONS: "全部", "全部", "All";
    ROUND_LENGTH: "题数", "題數", "Questions";
    PRINT_WITH_KEY: "打印（附答案）", "列印（附答案）", "Print with key";
}
