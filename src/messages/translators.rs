//! Termbases, and checking a translation.

catalogue! {
    FORBIDDEN_TERMS: "禁用词", "禁用詞", "Forbidden";
    TERM_STATUS: "术语状态", "術語狀態", "Term status";
    PREFERRED: "首选", "首選", "preferred";
    DEPRECATED: "弃用", "棄用", "deprecated";
    OWN_FIELD: "我的字段（原样保留）", "我的欄位（原樣保留）", "My own field (kept)";
    HAS_HEADERS: "第一行是表头", "第一列是表頭", "First row is headers";
    COLUMNS_AS_READ:
        "已导入 {}。各列是这样理解的，不对可以改：",
        "已匯入 {}。各欄是這樣理解的，不對可以改：",
        "{} is imported. Its columns were taken as follows, and you can correct them:";
    COLUMNS_KEPT:
        "这些列不进入词条，导出时原样保留：{}",
        "這些欄不進入詞條，匯出時原樣保留：{}",
        "these columns are kept as your own fields, and come back in XLSX, CSV and TBX: {}";
    COLUMNS_SKIPPED: "这些列没有导入：{}", "這些欄沒有匯入：{}", "these columns are not imported: {}";
    SHEETS_SKIPPED: "只读了第一张工作表，这些没有导入：{}", "只讀了第一張工作表，這些沒有匯入：{}", "only the first sheet is read, and not: {}";
    TERMBASE_TOO_WIDE: "字段超过 {} 个，请删去一些", "欄位超過 {} 個，請刪去一些", "it has more than {} columns or fields; delete some";
    QUOTE_NOT_CLOSED:
        "第 {} 行有一个引号没有闭合，会吞掉后面的行。请补上或删掉它",
        "第 {} 列有一個引號沒有閉合，會吞掉後面的列。請補上或刪掉它",
        "line {} has a quotation mark that is not closed, and would swallow the rows after it; close it or delete it";
    REST_OF_TERMBASE:
        "Excel、CSV 和 TBX 带上术语库的其余术语",
        "Excel、CSV 和 TBX 帶上術語庫的其餘術語",
        "Add the rest of my termbase to Excel, CSV and TBX";
    CONFIDENCE_OF_PAIR: "把握", "把握", "Confidence";
    ENGLISH_CONTEXT: "英文语境", "英文語境", "English context";
    TMX: "TMX", "TMX", "TMX";
    TMX_NOTE: "{} 对句子 · 供翻译记忆库导入", "{} 對句子 · 供翻譯記憶庫匯入", "{} pairs of sentences · for a translation memory";
    TRANSLATION_CHECK: "译文检查", "譯文檢查", "Translation check";
    CHECK_NOTE:
        "译文里没用你的英文，或用了禁用词的地方",
        "譯文裡沒用你的英文，或用了禁用詞的地方",
        "Where the translation lacks your English, or uses a forbidden one";
    CHECK_THE_TRANSLATION: "检查译文", "檢查譯文", "Check the translation";
    NOTHING_TO_CHECK:
        "还没有可对照的英文。请在“设置”里导入术语库，或确认几条带英文的词条。",
        "還沒有可對照的英文。請在「設定」裡匯入術語庫，或確認幾條帶英文的詞條。",
        "There is no English of yours to check against. Import a termbase under Settings, or accept some entries that have English.";
    PLACES_TO_CHECK: "译文有 {} 处与你的英文不符", "譯文有 {} 處與你的英文不符", "places where the translation departs from your English: {}";
    SAVE_AS_SPREADSHEET: "存为表格", "存為表格", "Save as a spreadsheet";
    EARLIER_PLACES: "前面的", "前面的", "Earlier places";
    LATER_PLACES: "后面的", "後面的", "Later places";
    YOUR_ENGLISH: "你的英文", "你的英文", "Your English";
    FINDING: "问题", "問題", "Finding";
    CHINESE_SENTENCE: "原文", "原文", "Chinese";
    TRANSLATED_SENTENCE: "译文", "譯文", "Translation";
    USES_FORBIDDEN: "用了禁用的“{}”", "用了禁用的「{}」", "uses the forbidden “{}”";
    LACKS_ENGLISH: "没有用“{}”", "沒有用「{}」", "does not use “{}”";
    SURE_OF_SENTENCES: "两句对应的把握：{}", "兩句對應的把握：{}", "{} sure that these sentences match";
}
