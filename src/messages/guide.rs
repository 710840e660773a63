//! The teacher's guide.

catalogue! {
    GUIDE: "教师指南", "教師指南", "Teacher's guide";
    GUIDE_OPENING:
        "从你的讲义到术语表、试卷和学生用的阅读版，一共五步。文本始终留在这台电脑上。",
        "從你的講義到術語表、試卷和學生用的閱讀版，一共五步。文本始終留在這台電腦上。",
        "Five steps lead from your file to a handout, an exam and a page for your students. Your text stays on this computer.";
    GUIDE_OPEN: "打开讲义", "開啟講義", "Open your file";
    GUIDE_OPEN_TEXT:
        "把 Word、PDF 或 PPT 文件拖进页面，或者直接粘贴文字。整门课可以一次选多个文件，会自动分章。几秒后就有草稿；随后的“精读”会改进它，每章约需半分钟。",
        "把 Word、PDF 或 PPT 檔案拖進頁面，或者直接貼上文字。整門課可以一次選多個檔案，會自動分章。幾秒後就有草稿；隨後的「精讀」會改進它，每章約需半分鐘。",
        "Drop a Word, PDF or PowerPoint file on the page, or paste a text. For a whole course choose all its files at once: the chapters are found for you. A draft shows in seconds. The close reading then improves it, at about half a minute for a chapter.";
    GUIDE_CHECK: "核对术语", "核對術語", "Check the terms";
    GUIDE_CHECK_TEXT:
        "对的点 ✓，不要的点 ✕。点一个词条，可以改它的名称、英文和定义。漏掉的术语，在原文里选中就能添加。大约每五条定义有一条要改，印发前请通读一遍。",
        "對的點 ✓，不要的點 ✕。點一個詞條，可以改它的名稱、英文和定義。漏掉的術語，在原文裡選取就能新增。大約每五條定義有一條要改，印發前請通讀一遍。",
        "Press ✓ on what is right, and ✕ on what you do not want. Choose an entry to change its name, English or definition. To add a term, select it in the text. About one definition in five needs a change, so read them before you print.";
    GUIDE_HANDOUT: "导出讲义", "匯出講義", "Make a handout";
    GUIDE_HANDOUT_TEXT:
        "点“导出”，选好章节，再点“{}”。得到的文件可以接着修改和打印。课程名称在“标题和版式”里填。同一处还有 Excel 表格、书后索引和 Anki 卡片。",
        "點「匯出」，選好章節，再點「{}」。得到的檔案可以接著修改和列印。課程名稱在「標題和版式」裡填。同一處還有 Excel 表格、書後索引和 Anki 卡片。",
        "Press Export, choose the chapters, and press “{}”. You can edit that file and print it. Name the course under “Title and layout”. A spreadsheet, a back-of-book index and Anki cards are in the same place.";
    GUIDE_EXAM: "出一份试卷", "出一份試卷", "Set an exam";
    GUIDE_EXAM_TEXT:
        "在“试卷”里填好各题型的题数和分值，点“{}”。每道题都可以改写、替换或删除，也可以自己加题。A、B 卷都带答案，可以导出为 Word，或导入学习通。",
        "在「試卷」裡填好各題型的題數和分值，點「{}」。每道題都可以改寫、替換或刪除，也可以自己加題。A、B 卷都帶答案，可以匯出為 Word，或匯入學習通。",
        "Under Paper, give a count and marks for each kind of question, and press “{}”. You can reword, replace or drop any question, and add your own. Papers A and B come with their keys, for Word or for a teaching platform.";
    GUIDE_STUDENTS: "发给学生", "發給學生", "Give it to your students";
    GUIDE_STUDENTS_TEXT:
        "“阅读”里就是学生看到的样子：点术语看定义，每章后面有记忆卡和练习。导出“{}”，得到一个网页文件，可以发到班级群或放上课程网站。它含有全文；不便公开原文时，请改用“练习网页”。两者都不含你的试卷。",
        "「閱讀」裡就是學生看到的樣子：點術語看定義，每章後面有記憶卡和練習。匯出「{}」，得到一個網頁檔，可以傳到班級群組或放上課程網站。它含有全文；不便公開原文時，請改用「練習網頁」。兩者都不含你的試卷。",
        "Read shows what they will see: a tapped term gives its meaning, and each chapter ends with cards and a quiz. Export “{}” for one file to send to the class or put on the course's site. It holds the whole text; if you may not share that, export “Practice page”. Neither holds your paper.";
    GUIDE_KEEP: "保存你的工作", "儲存你的工作", "Keep your work";
    GUIDE_KEEP_TEXT:
        "每次修改都会自动保存在这个浏览器里。换电脑、用公用电脑或想留个备份时，请在“导出”里保存“{}”，以后像普通文件一样打开它。讲义改过之后，再打开一次那个文件：它会替换旧的，你的修改都还在。",
        "每次修改都會自動儲存在這個瀏覽器裡。換電腦、用公用電腦或想留個備份時，請在「匯出」裡儲存「{}」，以後像一般檔案一樣開啟它。講義改過之後，再開啟一次那個檔案：它會取代舊的，你的修改都還在。",
        "Every change is saved in this browser. To move to another computer, or for a backup, export “{}”, and later open that like any other file. When you revise a chapter, open its file again: it takes the old one's place, and your work stays.";
}
