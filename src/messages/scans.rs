//! Scans and photos.

catalogue! {
    OCR_MODELS: "文字识别（OCR）模型", "文字辨識（OCR）模型", "OCR models";
    FETCHING_OCR: "正在下载文字识别模型：{}", "正在下載文字辨識模型：{}", "Fetching the OCR models: {}";
    RECOGNISING: "正在识别 {}：已完成 {} / {} 页", "正在辨識 {}：已完成 {} / {} 頁", "Recognising {}: {} of {} pages done";
    MINUTES_LEFT: "，大约还要 {} 分钟", "，大約還要 {} 分鐘", ", about {} min to go";
    ONLY_THESE_PAGES: "只识别这些页（如 12-40）", "只辨識這些頁（如 12-40）", "Only these pages (as in 12-40)";
    NO_SUCH_PAGES:
        "请填写要识别的页码，如 12-40,55。可选的是第 {} 页。",
        "請填寫要辨識的頁碼，如 12-40,55。可選的是第 {} 頁。",
        "Give page numbers, as in 12-40,55, from among {}.";
    STOP_AND_SHOW: "停止，先看已识别的", "停止，先看已辨識的", "Stop and use what is read";
    STOPPED_TOO_SOON: "停止时还没有识别完一页", "停止時還沒有辨識完一頁", "it was stopped before any page was read";
    READ_THESE_PAGES: "识别这些页", "辨識這些頁", "Read these pages";
    CHOOSE_AGAIN_TO_READ: "再选一次文件，接着识别", "再選一次檔案，接著辨識", "Choose the file again to read on";
    IN_THE_SCAN: "扫描件上的原文", "掃描檔上的原文", "As it stands in the scan";
    DOUBTFUL_CHARACTERS:
        "标出的字可能识别有误，请对照图片检查。",
        "標出的字可能辨識有誤，請對照圖片檢查。",
        "The marked characters may have been misread. Check them against the picture.";
    MAY_BE_MISREAD: "或有错字", "或有錯字", "misread?";
    PICTURE_NOT_HERE:
        "这个浏览器里没有这一页的图片。把原文件再添加一次即可看到。",
        "這個瀏覽器裡沒有這一頁的圖片。把原檔案再加入一次即可看到。",
        "This browser does not have the page's picture. Add the file again to see it.";
    PAGES_RECOGNISED:
        "第 {} 页是从图像识别（OCR）出来的，个别字可能有误",
        "第 {} 頁是從影像辨識（OCR）出來的，個別字可能有誤",
        "p. {}: read from pictures by OCR, which may have misread a few characters";
    BUILT_WITHOUT_OCR:
        "读图片和扫描件需要文字识别（OCR）模型，而这个网站没有附带。请网站的管理者按 docs/scans.md 加上，或先用别的软件识别",
        "讀圖片和掃描檔需要文字辨識（OCR）模型，而這個網站沒有附帶。請網站的管理者按 docs/scans.md 加上，或先用別的軟體辨識",
        "a picture or a scanned page needs the OCR models, and this site was built without them. Its keeper can add them as docs/scans.md says, or you can run another OCR program first";
    FILE_IS_OTHER_PICTURE:
        "这种格式的图片读不了。请另存为 JPEG 或 PNG",
        "這種格式的圖片讀不了。請另存為 JPEG 或 PNG",
        "it is a picture in a format that OCR cannot take; save it as JPEG or PNG";
    PICTURE_TOO_LARGE: "图片超过 {} 百万像素，请缩小", "圖片超過 {} 百萬像素，請縮小", "it has more than {} megapixels; make it smaller";
    NOTHING_RECOGNISED:
        "文字识别（OCR）没有在图像里找到文字。请换一张更清晰的",
        "文字辨識（OCR）沒有在影像裡找到文字。請換一張更清晰的",
        "OCR found no text in the picture; try a sharper one";
}
