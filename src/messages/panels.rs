//! The panels: export, settings, projects, offline use and help.

catalogue! {
    FOR_STUDENTS: "给学生", "給學生", "For students";
    HANDOUT: "讲义", "講義", "Handout";
    HANDOUT_NOTE: "可直接打印的网页", "可直接列印的網頁", "A page ready to print";
    WORD_HANDOUT: "Word 讲义", "Word 講義", "Word handout";
    WORD_HANDOUT_NOTE: "带样式，可再编辑", "帶樣式，可再編輯", "With styles, to edit further";
    PRACTICE_PAGE: "练习网页", "練習網頁", "Practice page";
    PRACTICE_PAGE_NOTE:
        "术语表、记忆卡和练习，一个文件，离线可用",
        "術語表、記憶卡和練習，一個檔案，離線可用",
        "Glossary, cards and quiz in one file, for any phone";
    ANKI: "Anki", "Anki", "Anki";
    ANKI_NOTE: "记忆卡片，用“导入文件”载入", "記憶卡片，用「匯入檔案」載入", "Flash cards, for Import File";
    QUIZ_SHEET: "试卷", "試卷", "Quiz sheet";
    QUIZ_SHEET_NOTE: "可打印，附答案", "可列印，附答案", "To print, with a key";
    WORD_PAPER: "Word 试卷", "Word 試卷", "Word paper";
    WORD_PAPER_NOTE: "答案另起一页", "答案另起一頁", "With the key on a new page";
    MOODLE_GIFT: "Moodle GIFT", "Moodle GIFT", "Moodle GIFT";
    FOR_MOODLE_QUESTION_BANK: "导入 Moodle 题库", "匯入 Moodle 題庫", "For Moodle's question bank";
    QUESTIONS_AS_TEXT: "试题文本", "試題文本", "Questions as text";
    QUIZ_TEXT_NOTE:
        "编号排列，可粘贴到教学平台",
        "編號排列，可貼上到教學平台",
        "Numbered, to paste into a teaching platform";
    QUESTIONS_AS_A_TABLE: "试题表格", "試題表格", "Questions as a table";
    QUIZ_TABLE_NOTE:
        "每题一行，可复制到平台的模板",
        "每題一行，可複製到平台的模板",
        "One a row, to copy into a platform's template";
    DATA: "数据", "資料", "Data";
    EXCEL: "Excel", "Excel", "Excel";
    AN_XLSX_SPREADSHEET: "XLSX 表格", "XLSX 表格", "An XLSX spreadsheet";
    CSV: "CSV", "CSV", "CSV";
    OPENS_CORRECTLY_IN_EXCEL: "Excel 可以正常打开", "Excel 可以正常開啟", "Opens correctly in Excel";
    TBX_BASIC: "TBX-Basic", "TBX-Basic", "TBX-Basic";
    TBX_NOTE: "翻译软件用的术语库", "翻譯軟體用的術語庫", "A termbase for translation tools";
    TBX_2019: "TBX 2019", "TBX 2019", "TBX 2019";
    TBX_2019_NOTE: "同上，新版格式", "同上，新版格式", "The same, in the newer form";
    MARKDOWN: "Markdown", "Markdown", "Markdown";
    MARKDOWN_NOTE: "便于放进笔记或课程网站", "便於放進筆記或課程網站", "For notes or a course site";
    JSON: "JSON", "JSON", "JSON";
    EVERYTHING_FOUND_WITH_OFFSETS: "全部结果，带位置", "全部結果，帶位置", "Everything found, with offsets";
    AS_IN_THE_TEXT: "原文顺序", "原文順序", "As in the text";
    BY_SECTION: "按章节", "按章節", "By section";
    BY_PINYIN: "按拼音", "按拼音", "By pinyin";
    AS_THE_TEXT_IS: "随原文", "隨原文", "As the text is";
    SIMPLIFIED_ZH_CN: "简体（zh-CN）", "簡體（zh-CN）", "Simplified (zh-CN)";
    TRADITIONAL_ZH_TW: "繁体（zh-TW）", "繁體（zh-TW）", "Traditional (zh-TW)";
    SOURCES: "出处", "出處", "Sources";
    PAPER_B: "B 卷", "B 卷", "Paper B";
    TITLE: "标题", "標題", "Title";
    ORDER_OF_THE_HANDOUT: "讲义的顺序", "講義的順序", "Order of the handout";
    SCRIPT: "字形", "字形", "Script";
    TITLE_AND_LAYOUT: "标题和版式", "標題和版式", "Title and layout";
    LOOKING_UP_RELATED_TERMS: "正在查找相关术语…", "正在查詢相關術語…", "Looking up related terms…";
    HOLDS_QUESTIONS: "{} 题", "{} 題", "Questions: {}";
    HOLDS_ENTRIES: "{} 条", "{} 條", "Entries: {}";
    EXPORTS_DRAFT:
        "现在导出的是草稿：精读还没有完成。",
        "現在匯出的是草稿：精讀還沒有完成。",
        "Not read closely yet: this exports the draft.";
    PROJECT_FILE: "项目文件", "專案檔", "Project file";
    PROJECT_FILE_NOTE:
        "原文、设置和修改，可再次打开",
        "原文、設定和修改，可再次開啟",
        "Text, settings and edits, to open again";
    REPLACE: "替换", "替換", "Replace";
    REMOVE_THIS_FILE: "移除这个文件", "移除這個檔案", "Remove this file";
    ADD_FILES: "向当前项目添加文件", "向當前專案新增檔案", "Add files to this project";
    EXPORT: "导出", "匯出", "Export";
    SETTINGS: "设置", "設定", "Settings";
    PROJECTS: "项目", "專案", "Projects";
    OFFLINE: "离线", "離線", "Offline";
    HELP_SELECTING:
        "在原文中选中文字，可以把它添加为术语，或用作当前术语的定义。",
        "在原文中選中文字，可以把它新增為術語，或用作當前術語的定義。",
        "Select words in the text to add them as a term, or to make them the definition of the chosen entry.";
    HELP_ENGLISH:
        "英文文本可以提取术语和定义；指代链和相关度只适用于中文。",
        "英文文本可以提取術語和定義；指代鏈和相關度只適用於中文。",
        "English text gives terms and definitions. Chains of pronouns and relatedness are for Chinese.";
    HELP_RELATEDNESS:
        "相关度来自中文维基百科（CC BY-SA 4.0）。自带索引中的链接是根据条目名的出现推断的。",
        "相關度來自中文維基百科（CC BY-SA 4.0）。內建索引中的連結是根據條目名的出現推斷的。",
        "Relatedness is computed from Chinese Wikipedia (CC BY-SA 4.0). The starter index's links are inferred from mentions of titles.";
    CREDITS_AND_LICENCES: "数据来源与许可", "資料來源與許可", "Credits and licences";
    SHORTCUTS: "快捷键", "快捷鍵", "Shortcuts";
    OFFLINE_NEEDS_HTTPS:
        "浏览器只允许 https 或 localhost 上的网页离线保存。只要提供本页的电脑开着，所有功能照常可用，不需要互联网。",
        "瀏覽器只允許 https 或 localhost 上的網頁離線儲存。只要提供本頁的電腦開著，所有功能照常可用，不需要網際網路。",
        "Browsers store a page for offline use only over https or on localhost. Everything works, with no internet, as long as the computer that serves this page is on.";
    STORED: "已保存", "已儲存", "stored";
    MISSING: "未保存", "未儲存", "missing";
    SHARE_MISSING: "缺 {}", "缺 {}", "{} missing";
    NO_SERVICE_WORKER:
        "文件都已保存，但浏览器没有安装离线打开本页所需的 Service Worker，所以断网后本页打不开。无痕窗口或浏览器的设置可能禁止了它。",
        "檔案都已儲存，但瀏覽器沒有安裝離線開啟本頁所需的 Service Worker，所以離線後本頁打不開。無痕視窗或瀏覽器的設定可能禁止了它。",
        "The files are stored, but the browser has not installed the service worker, so this page will not open offline. A private window or a setting may forbid it.";
    EVERYTHING_STORED:
        "全部已保存，可以完全离线使用。",
        "全部已儲存，可以完全離線使用。",
        "Everything is stored. No network is needed.";
    STORE_EVERYTHING_MB: "全部保存到本机（{} MB）", "全部儲存到本機（{} MB）", "Store everything ({} MB)";
    THIS_PAGE: "本页", "本頁", "This page";
    OFFLINE_NOTE:
        "本页和分析引擎保存之后，断网也能分析文本。精读、读 PDF、分析英文、导出 Excel 和查相关术语还需要下面各部分。",
        "本頁和分析引擎儲存之後，離線也能分析文本。精讀、讀 PDF、分析英文、匯出 Excel 和查相關術語還需要下面各部分。",
        "Once this page and the engine are stored, it analyses with no network. The close reading, PDFs, English text, Excel files and related terms need the other parts below.";
    VERSION: "第 {} 版", "第 {} 版", "Version {}";
    EDITS: "改了 {} 条", "改了 {} 條", "Edits: {}";
    CONFIRM_DELETE:
        "删除“{}”和对它的所有修改？此操作不能撤销。",
        "刪除「{}」和對它的所有修改？此操作不能復原。",
        "Delete “{}” and all your edits to it? This cannot be undone.";
    DELETE: "删除", "刪除", "Delete";
    PROJECTS_NOTE:
        "工作会随时保存在这个浏览器里。要换电脑，请在“导出”里保存项目文件。",
        "工作會隨時儲存在這個瀏覽器裡。要換電腦，請在「匯出」裡儲存專案檔。",
        "Work is saved in this browser as you go. To move it, save a project file from Export.";
    THIS_PROJECT_NAME: "当前项目的名称", "當前專案的名稱", "This project's name";
    OPEN_A_PROJECT_FILE: "打开项目文件", "開啟專案檔", "Open a project file";
    ALL_PROJECTS: "所有项目", "所有專案", "All projects";
    LEAST_SUPPORT: "支持度 ≥ {}", "支持度 ≥ {}", "Support ≥ {}";
    LEAST_CONFIDENCE: "置信度 ≥ {}", "信賴度 ≥ {}", "Confidence ≥ {}";
    COMBINE_CONFIDENCES_BY: "置信度的合成方式", "信賴度的合成方式", "Combine confidences by";
    LEARNED_MODEL: "学习模型（默认）", "學習模型（預設）", "Learned (default)";
    DEFINITION_THRESHOLD:
        "门槛 {}：越低找得越全，越高越准",
        "門檻 {}：越低找得越全，越高越準",
        "Threshold {}: lower finds more, higher errs less";
    BALANCED_FOREST_PUBLISHED: "平衡森林（论文）", "平衡森林（論文）", "Balanced forest (published)";
    KNOWN_TERMS: "已知术语（每行一个）", "已知術語（每行一個）", "Known terms (one a line)";
    STOP_WORDS: "停用词（每行一个）", "停用詞（每行一個）", "Stop words (one a line)";
    PRONOUNS_AND_SHORT_NAMES: "指代", "指代", "Pronouns and short names";
    SIX_FEATURE_TREE_PUBLISHED: "六特征决策树（论文）", "六特徵決策樹（論文）", "Six-feature tree (published)";
    NOT_USED: "不用", "不用", "Not used";
    HEADERS_UNCLEAR:
        "看不出表头。请告诉我每一列是什么。",
        "看不出表頭。請告訴我每一欄是什麼。",
        "Its headers are unclear. Say what each column is.";
    IMPORT: "导入", "匯入", "Import";
    TERMBASE_NOTE:
        "XLSX、CSV、TBX、MultiTerm XML，或上一章的项目文件。原文里出现的术语会带上你的英文和定义。",
        "XLSX、CSV、TBX、MultiTerm XML，或上一章的專案檔。原文裡出現的術語會帶上你的英文和定義。",
        "XLSX, CSV, TBX, MultiTerm XML, or an earlier chapter's project file. Its terms that the text has bring your English and definitions.";
    TERMBASE_COUNTS:
        "术语库现有 {} 条，对应本文的 {} 个条目。已确认条目的英文和定义不会被替换。",
        "術語庫現有 {} 條，對應本文的 {} 個條目。已確認條目的英文和定義不會被替換。",
        "Terms in it: {}. Entries that they match here: {}. Accepted entries keep the English and definitions that they have.";
    REMOVE: "移除", "移除", "Remove";
    IMPORT_A_TERMBASE: "导入术语库", "匯入術語庫", "Import a termbase";
    MY_TERMBASE: "我的术语库", "我的術語庫", "My termbase";
    HELP_BRACKETS:
        "定义里［方括号］中的名称是程序替换进去的，原文此处是代词。",
        "定義裡［方括號］中的名稱是程式替換進去的，原文此處是代詞。",
        "A name in ［square brackets］ in a definition stands where the text has a pronoun.";
    TWO_COLUMNS: "分两栏", "分兩欄", "Two columns";
    INDEX_NOTE: "Word，按拼音排序，带页码或章节", "Word，按拼音排序，帶頁碼或章節", "Word, by pinyin, with pages or sections";
    CHAOXING: "学习通", "學習通", "Chaoxing";
    CHAOXING_NOTE: "题库的 Excel 导入格式", "題庫的 Excel 匯入格式", "The spreadsheet that its question bank imports";
    WENJUANXING: "问卷星", "問卷星", "Wenjuanxing";
    WENJUANXING_NOTE: "从文本创建；答案要在平台上设置", "從文字建立；答案要在平台上設定", "Its text form, which has no place for the key";
}
