//! The app in one file, and browsers inside other apps.

catalogue! {
    DOWNLOAD_ONE_FILE: "下载单文件版（35 MB）", "下載單檔版（35 MB）", "Download Shuyu as one file (35 MB)";
    ONE_FILE_NOTE:
        "双击就能用，不用安装，也不用联网。可以放在 U 盘里，或发给同事。",
        "按兩下就能用，不用安裝，也不用連網。可以放在隨身碟裡，或傳給同事。",
        "It opens with a double click, from a USB stick too, and needs no installation and no network.";
    THIS_IS_ONE_FILE:
        "这是单文件版，不需要网络。要识别扫描件，或使用完整的维基百科索引，请解压 shuyu-site.zip，再选择解压出的文件夹。只需选一次。",
        "這是單檔版，不需要網路。要辨識掃描檔，或使用完整的維基百科索引，請解壓縮 shuyu-site.zip，再選擇解壓縮出的資料夾。只需選一次。",
        "This is Shuyu in one file, and needs no network. To read scans, or to use the whole Wikipedia index, extract shuyu-site.zip and choose its folder. Once is enough.";
    CHOOSE_A_FOLDER: "选择文件夹…", "選擇資料夾…", "Choose a folder…";
    FOLDER_STAYS_HERE:
        "浏览器可能会问是否“上传”。文件不会离开这台电脑。",
        "瀏覽器可能會問是否「上傳」。檔案不會離開這台電腦。",
        "The browser may ask whether to “upload” it. Nothing leaves this computer.";
    ABRIDGED: "精简版", "精簡版", "abridged";
    FROM_YOUR_FOLDER: "已从文件夹添加", "已從資料夾加入", "added from your folder";
    REMOVE_ADDED_FILES: "移除添加的文件", "移除加入的檔案", "Remove what was added";
    FOLDER_HAS_NOTHING:
        "这个文件夹里既没有完整的索引，也没有文字识别模型。请选择 shuyu-site.zip 解压出的文件夹。",
        "這個資料夾裡既沒有完整的索引，也沒有文字辨識模型。請選擇 shuyu-site.zip 解壓縮出的資料夾。",
        "That folder has neither a whole index nor the OCR models. Choose the one that shuyu-site.zip extracts to.";
    OCR_NEEDS_A_FOLDER:
        "读图片和扫描件需要文字识别（OCR）模型，单文件版没有附带。请在“离线”里选择存有模型的文件夹，然后再打开这个文件",
        "讀圖片和掃描檔需要文字辨識（OCR）模型，單檔版沒有附帶。請在「離線」裡選擇存有模型的資料夾，然後再開啟這個檔案",
        "a picture or a scanned page needs the OCR models, which this one file lacks. Choose their folder under Offline, and then open it again";
    INSIDE_WECHAT:
        "微信里无法保存导出的文件，这里做的修改也带不到别的浏览器。请先点右上角的“…”，选“在浏览器打开”。",
        "微信裡無法儲存匯出的檔案，這裡做的修改也帶不到別的瀏覽器。請先點右上角的「…」，選「在瀏覽器開啟」。",
        "WeChat cannot save an export, and work done here does not move to another browser. First tap “…” at the top right, and choose “Open in Browser”.";
    LICENCES_OF_LIBRARIES: "所用程序库的许可证", "所用程式庫的授權條款", "Licences of the libraries";
}
