//! Progress, notices, and what has gone wrong.

catalogue! {
    FINDING_WORDS: "正在分词…", "正在分詞…", "Finding words…";
    FINDING_DEFINITIONS: "正在寻找定义…", "正在尋找定義…", "Finding definitions…";
    RANKING_TERMS: "正在给术语排序…", "正在給術語排序…", "Ranking terms…";
    DRAFTING_CHAPTERS: "正在起草各章：{} / {}", "正在起草各章：{} / {}", "Drafting the chapters: {} of {}";
    PREVIEW_NOTE: "先看这一章的初稿。全书起草完成后即可修改。", "先看這一章的初稿。全書起草完成後即可修改。", "A first look at this chapter. You can edit it once the whole book is drafted.";
    FETCHING_ENGINE: "正在下载分析引擎：{} / {} MB", "正在下載分析引擎：{} / {} MB", "Fetching the engine: {} of {} MB";
    READING: "正在读取 {}…", "正在讀取 {}…", "Reading {}…";
    GETTING_READY: "正在准备…", "正在準備…", "Getting ready…";
    UNDONE: "已撤销：{}", "已復原：{}", "Undone: {}";
    REDONE: "已重做：{}", "已重做：{}", "Redone: {}";
    FILES_REPLACED:
        "{} 已换成修订后的文本。原来的版本仍在“项目”里。",
        "{} 已換成修訂後的文本。原來的版本仍在「專案」裡。",
        "The revised text has taken the place of {}. The earlier version is still under Projects.";
    EXPORTED_DRAFT:
        "导出的是草稿：精读还没有完成，完成后再导出会更准确。",
        "匯出的是草稿：精讀還沒有完成，完成後再匯出會更準確。",
        "That export is of the draft. The close reading had not finished, and will make it better.";
    NOTHING_PASTED:
        "请先粘贴一段文本，或选择文件。",
        "請先貼上一段文本，或選擇檔案。",
        "Paste some text first, or choose a file.";
    NOTHING_TO_ASK:
        "还没有适合出题的定义。你确认过的定义都会出题。",
        "還沒有適合出題的定義。你確認過的定義都會出題。",
        "No entry has a definition that makes a fair question yet. Any that you accept will be asked.";
    CARRIED_OVER:
        "已沿用“{}”的设置和修改（{} 条术语）。",
        "已沿用「{}」的設定和修改（{} 條術語）。",
        "The settings and edits of “{}” were carried over (terms edited: {}).";
    ALREADY_THERE:
        "{} 的文字已在项目中，不再重复计算。",
        "{} 的文字已在專案中，不再重複計算。",
        "The text of {} is in the project already, and counts once.";
    EDITS_OVERRULED:
        "两个项目对这些术语的修改不同，已采用后一个的：{}。",
        "兩個專案對這些術語的修改不同，已採用後一個的：{}。",
        "The projects had edited these terms differently, and the later one's edit is used: {}.";
    SAVED_AS_COPY:
        "这个项目已在另一个标签页中改动。为了两边都不丢失，本页的工作已另存为一份副本。",
        "這個專案已在另一個分頁中改動。為了兩邊都不丟失，本頁的工作已另存為一份副本。",
        "Another tab has changed this project. So that neither is lost, this tab's work is saved as a copy.";
    NOT_PERSISTENT:
        "浏览器不保证长期保留这里的工作（Safari 七天不用就会清除）。请在“导出”里保存一份项目文件。",
        "瀏覽器不保證長期保留這裡的工作（Safari 七天不用就會清除）。請在「匯出」裡儲存一份專案檔。",
        "The browser will not promise to keep your work (Safari clears it after seven days away). Save a project file from Export.";
    EXPORTED_WITHOUT_INDEX:
        "取不到维基百科索引，导出文件中的相关术语只依据原文。",
        "取不到維基百科索引，匯出檔案中的相關術語只依據原文。",
        "The Wikipedia index could not be had, so the file's related terms rest on your text alone.";
    DOWNLOAD_CUT_OFF:
        "下载中断了。已下载的部分都在，再按一次即可继续。",
        "下載中斷了。已下載的部分都在，再按一次即可繼續。",
        "The download was cut off. What arrived is kept: press the button again to resume.";
    DISMISS: "关闭", "關閉", "Dismiss";
    START_CLEAN: "从头开始", "從頭開始", "Start clean";
    IS_NOT_SAVED: "“{}”尚未保存。{}", "「{}」尚未儲存。{}", "“{}” is not saved. {}";
    SAVE_AS_A_FILE: "存为文件", "存為檔案", "Save as a file";
    INDEX_UNAVAILABLE:
        "取不到维基百科索引（{}），相关术语暂不可用。其余功能不受影响",
        "取不到維基百科索引（{}），相關術語暫不可用。其餘功能不受影響",
        "the Wikipedia index cannot be reached ({}), so related terms are missing. All else works";
    INDEX_DAMAGED:
        "索引文件 {} 已损坏，或属于另一个版本的索引",
        "索引檔案 {} 已損壞，或屬於另一個版本的索引",
        "the index file {} is damaged, or belongs to another index";
    INDEX_TOO_NEW:
        "索引的格式版本是 {}，本版程序无法读取",
        "索引的格式版本是 {}，本版程式無法讀取",
        "the index has format version {}, which this release cannot read";
    PART_NOT_LOADED:
        "无法加载{}：网络不通，或者网站刚刚更新。请联网后重试或刷新页面",
        "無法載入{}：網路不通，或者網站剛剛更新。請連網後重試或重新整理頁面",
        "{} could not be loaded. Either the site has just been updated, or there is no network. Retry or reload when online";
    LAZY_PART_NOT_LOADED:
        "无法加载{}：网络不通而这一部分尚未存到本机，或者网站刚刚更新。请联网后重试或刷新页面",
        "無法載入{}：網路不通而這一部分尚未存到本機，或者網站剛剛更新。請連網後重試或重新整理頁面",
        "{} could not be loaded. Either the site has just been updated, or there is no network, and this part is not stored for offline use. Retry or reload when online";
    ENGINE_CRASHED:
        "分析引擎意外停止（{}）。你的工作没有丢失",
        "分析引擎意外停止（{}）。你的工作沒有丟失",
        "the engine stopped ({}). None of your work is lost";
    ANALYSIS_CANCELLED:
        "分析已取消，术语表还没有按新设置更新",
        "分析已取消，術語表還沒有按新設定更新",
        "the analysis was cancelled, so the glossary is behind its settings";
    STORAGE_REFUSED:
        "浏览器的存储空间已满或被禁用，无法保存（{}）",
        "瀏覽器的儲存空間已滿或被停用，無法儲存（{}）",
        "the browser's storage is full or blocked, so nothing can be saved in it ({})";
    FILE_EMPTY:
        "里面没有文字。请换一个文件，或直接粘贴文本",
        "裡面沒有文字。請換一個檔案，或直接貼上文本",
        "there is no text in it; choose a file that has some, or paste the text";
    FILE_TOO_LARGE:
        "文件超过 {} MB，请拆成几个较小的文件",
        "檔案超過 {} MB，請拆成幾個較小的檔案",
        "it is larger than {} MB; split it into smaller files";
    TOO_MUCH_TEXT:
        "文本超过 {} MB，请分几次分析",
        "文本超過 {} MB，請分幾次分析",
        "that is more than {} MB of text; analyse it in parts";
    UNPACKS_TOO_LARGE:
        "解压后超过 {} MB，请拆分，或另存为纯文本",
        "解壓後超過 {} MB，請拆分，或另存為純文本",
        "it unpacks to more than {} MB; split it, or save it as plain text";
    FILE_IS_PICTURE:
        "这是一张图片，需要文字识别（OCR）",
        "這是一張圖片，需要文字辨識（OCR）",
        "it is a picture, which needs OCR";
    FILE_IS_SCANNED:
        "这是扫描版 PDF，需要文字识别（OCR）",
        "這是掃描版 PDF，需要文字辨識（OCR）",
        "it is a scanned PDF, which needs OCR";
    FONTS_UNMAPPED:
        "其中的字体没有标明对应哪些字符。请做文字识别（OCR），或改用原始文档",
        "其中的字型沒有標明對應哪些字元。請做文字識別（OCR），或改用原始文件",
        "its fonts do not say which characters they draw; run OCR on it, or use the original document";
    FILE_ENCRYPTED:
        "文件设有密码或版权保护（DRM）。请另存一份不带保护的副本",
        "檔案設有密碼或版權保護（DRM）。請另存一份不帶保護的副本",
        "it is protected by a password or by DRM; save a copy without";
    FILE_IS_OLD_OFFICE:
        "这是旧版 Office 文件（.doc、.ppt、.rtf），或设有密码。请另存为不带密码的 .docx 或 .pptx",
        "這是舊版 Office 檔案（.doc、.ppt、.rtf），或設有密碼。請另存為不帶密碼的 .docx 或 .pptx",
        "it is an old Office file (.doc, .ppt, .rtf) or has a password; save it as .docx or .pptx without one";
    FILE_IS_WPS:
        "这是 WPS 自有格式的文件。请在 WPS 中另存为 .docx 或 .pptx",
        "這是 WPS 自有格式的檔案。請在 WPS 中另存為 .docx 或 .pptx",
        "it is in WPS Office's own format; save it from WPS as .docx or .pptx";
    FILE_IS_CAJ:
        "这是知网的 CAJ 文件。请改为下载 PDF，或在 CAJViewer 中打印成 PDF",
        "這是知網的 CAJ 檔案。請改為下載 PDF，或在 CAJViewer 中列印成 PDF",
        "it is a CAJ file from CNKI; download the PDF instead, or print it to PDF from CAJViewer";
    TEXT_IS_EMBEDDED:
        "文字在内嵌的文档里。请用 Word 打开后重新保存",
        "文字在內嵌的文件裡。請用 Word 開啟後重新儲存",
        "its text is in an embedded document; open it in Word and save it again";
    FILE_IS_OTHER_ARCHIVE:
        "这是压缩包、电子表格或 OpenDocument 文件。请先解压，或另存为 .docx 或文本",
        "這是壓縮包、電子表格或 OpenDocument 檔案。請先解壓，或另存為 .docx 或文本",
        "it is an archive, a spreadsheet or an OpenDocument file; unpack it, or save it as .docx or text";
    FILE_DAMAGED:
        "文件已损坏（{}）。请重新保存或下载",
        "檔案已損壞（{}）。請重新儲存或下載",
        "it is damaged ({}); save or download it again";
    BAD_ENCODING:
        "文件中有损坏的字节，或编码不是 UTF-8、GB18030、Big5。请重新保存为 UTF-8",
        "檔案中有損壞的位元組，或編碼不是 UTF-8、GB18030、Big5。請重新儲存為 UTF-8",
        "it has damaged bytes, or its encoding is not UTF-8, GB18030 or Big5; save it again as UTF-8";
    FILE_IS_BINARY:
        "这是二进制文件、已损坏的文件，或没有字节顺序标记的 UTF-16。请重新另存为 UTF-8 文本、.docx 或 PDF",
        "這是二進位檔案、已損壞的檔案，或沒有位元組順序標記的 UTF-16。請重新另存為 UTF-8 文本、.docx 或 PDF",
        "it is a binary file, a damaged one, or UTF-16 with no byte-order mark; save it afresh as UTF-8 text, .docx or PDF";
    PAGES_SCANNED:
        "第 {} 页是图像，还没有做文字识别（OCR），未被分析",
        "第 {} 頁是影像，還沒有做文字辨識（OCR），未被分析",
        "p. {}: scanned pictures that OCR has not read, left out";
    PAGES_GARBLED:
        "第 {} 页的字体没有标明对应哪些字符，文字有缺失",
        "第 {} 頁的字型沒有標明對應哪些字元，文字有缺失",
        "p. {}: the fonts do not say which characters they draw, so text is missing";
    FILE_TRUNCATED:
        "文件不完整，文字只到第 {} 页。请重新下载",
        "檔案不完整，文字只到第 {} 頁。請重新下載",
        "the file is cut short, and its text stops at p. {}; download it again";
    PAGES_DAMAGED:
        "第 {} 页已损坏，文字可能有缺失。请重新下载",
        "第 {} 頁已損壞，文字可能有缺失。請重新下載",
        "p. {}: damaged, so text may be missing; download the file again";
    PARTLY_DAMAGED:
        "文件已损坏，有些页面读不出来，其后的页码也可能不对。请重新下载",
        "檔案已損壞，有些頁面讀不出來，其後的頁碼也可能不對。請重新下載",
        "the file is damaged: some pages are missing, and later ones may be misnumbered; download it again";
    SLIDES_HIDDEN: "第 {} 张幻灯片是隐藏的，未被分析", "第 {} 張投影片是隱藏的，未被分析", "slide {}: hidden, and left out";
    FORMULAS_LEFT_OUT:
        "有 {} 个公式是 MathType 对象或图片，读不出来，文中各以“公式”二字标出。可先用 MathType 转换成 Office 公式",
        "有 {} 個公式是 MathType 物件或圖片，讀不出來，文中各以「公式」二字標出。可先用 MathType 轉換成 Office 公式",
        "formulas left out, as they are MathType objects or pictures: {}. A mark in 〔 〕 stands for each; MathType can convert them to Office equations";
    PARTS_LACKING:
        "它引用的文件有 {} 个不在其中或读不出来（{}），那部分文字未被分析",
        "它引用的檔案有 {} 個不在其中或讀不出來（{}），那部分文字未被分析",
        "files that it names but that are missing or unreadable, whose text is left out: {} ({})";
    NOT_A_PROJECT: "这不是 Shuyu 的项目文件", "這不是 Shuyu 的專案檔", "it is not a Shuyu project file";
    PROJECT_TOO_NEW:
        "它由更新版本的 Shuyu 保存（格式版本 {}），请更新后再打开",
        "它由更新版本的 Shuyu 儲存（格式版本 {}），請更新後再開啟",
        "it was saved by a newer Shuyu (format version {}); update Shuyu to open it";
    PROJECT_DAMAGED: "项目文件已损坏（{}）", "專案檔已損壞（{}）", "the project file is damaged ({})";
    NO_TERM_COLUMN:
        "没有一列的表头是“术语”。请加一行表头，或用 --termbase-columns 指明各列",
        "沒有一欄的表頭是「術語」。請加一列表頭，或用 --termbase-columns 指明各欄",
        "no column is headed Term, in Chinese or English; add a row of headers, or name the columns with --termbase-columns";
    IT_HAS_NO_TERMS: "里面没有找到术语", "裡面沒有找到術語", "it has no terms";
    TERMBASE_TOO_LARGE: "术语超过 {} 条，请拆分", "術語超過 {} 條，請拆分", "it has more than {} terms; split it";
    LABEL_MALFORMED:
        "第 {} 行有误（{}）。每行应形如 {}",
        "第 {} 行有誤（{}）。每行應形如 {}",
        "line {}: {}. A line looks like {}";
    LABELS_ONE_SIDED:
        "标注里至少要有一句是定义、一句不是",
        "標註裡至少要有一句是定義、一句不是",
        "the labels need at least one sentence that is a definition and one that is not";
}
