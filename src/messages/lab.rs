//! The lab.

catalogue! {
    COREFER: "{} 同指", "{} 同指", "{} corefer";
    DECISION_TREE: "决策树", "決策樹", "Decision tree";
    ANAPHOR: "照应语", "照應語", "Anaphor";
    BOOSTED_VOTE:
        "提升后各棵树的加权投票：{} 赞成同指。",
        "提升後各棵樹的加權投票：{} 贊成同指。",
        "The boosted trees' weighted vote: {} for a link.";
    CHOOSE_A_PAIR_NOTE:
        "选一个代词，再选它前面的一个短语。✓ 和 ✕ 是树的回答。",
        "選一個代詞，再選它前面的一個短語。✓ 和 ✕ 是樹的回答。",
        "Choose a pronoun, and a phrase before it. ✓ and ✕ are the trees' answers.";
    CHOOSE_A_PAIR: "① 选一对", "① 選一對", "① Choose a pair";
    THE_SIX_FEATURES: "② 六个特征", "② 六個特徵", "② The six features";
    SIX_FEATURES_NOTE: "类型要对两个短语各问一次。", "類型要對兩個短語各問一次。", "Type is asked of both phrases.";
    UNFOLD_THE_WHOLE_TREE: "展开整棵树", "展開整棵樹", "Unfold the whole tree";
    TREE_PATH_NOTE:
        "这是提升中的第一棵树。遇到未知值时，走样本最多的分支。",
        "這是提升中的第一棵樹。遇到未知值時，走樣本最多的分支。",
        "The first of the boosted trees. An unknown value takes the branch with the most cases.";
    TREE_PATH: "③ 在树中的路径", "③ 在樹中的路徑", "③ The path through the tree";
    NO_ANAPHOR:
        "这段文本里没有找到有所指的代词。",
        "這段文本裡沒有找到有所指的代詞。",
        "No pronoun in this text was found to refer to anything.";
    COREFERENCE_TITLE: "用决策树消解指代", "用決策樹消解指代", "Coreference by a decision tree";
    COREFERENCE_INTRODUCTION:
        "把每个代词和它前面的短语逐一配对，用六个特征描述这一对，再由决策树判断二者是否指同一事物。最近的一个“是”就是先行语。",
        "把每個代詞和它前面的短語逐一配對，用六個特徵描述這一對，再由決策樹判斷二者是否指同一事物。最近的一個「是」就是先行語。",
        "Each pronoun is paired with the phrases before it. Six features describe a pair, and a decision tree says whether the two refer to the same thing. The nearest yes is the antecedent.";
    IS_DEFINITION: "是定义", "是定義", "Definition";
    NOT_ONE: "不是", "不是", "Not one";
    EARLIER_SENTENCES: "前几句", "前幾句", "Earlier sentences";
    LATER_SENTENCES: "后几句", "後幾句", "Later sentences";
    HAS: "有“{}”：{}", "有「{}」：{}", "Has “{}”: {}";
    LACKS_WORDS: "没有：{} 等 {} 个词", "沒有：{} 等 {} 個詞", "Lacks: {} … ({} words)";
    LACKS: "没有：{}", "沒有：{}", "Lacks: {}";
    A_DEFINITION: "→ 是定义", "→ 是定義", "→ a definition";
    LEAF_NOT_DEFINITION: "→ 不是定义", "→ 不是定義", "→ not a definition";
    TREE_VOTES:
        "{} / {} 棵树认为这是定义。第 {} 棵树依次问了：",
        "{} / {} 棵樹認為這是定義。第 {} 棵樹依次問了：",
        "{} of {} trees take it for a definition. Tree {} asks in turn:";
    TIES_ARE_DEFINITIONS: "平票算定义", "平票算定義", "Ties are definitions";
    TIES_ARE_NOT: "平票不算", "平票不算", "Ties are not";
    DEFINITION_SENTENCES: "定义句", "定義句", "Definitions";
    OTHER_SENTENCES: "其他句子", "其他句子", "Other sentences";
    DEFINITIONS_TITLE: "用平衡森林找定义", "用平衡森林找定義", "Definitions by a balanced forest";
    DEFINITIONS_INTRODUCTION:
        "定义句不到十分之一，直接训练的分类器会一律说“不是”。所以先在少数类附近合成新样本，再让每棵决策树只看两类一样多的句子，最后投票。",
        "定義句不到十分之一，直接訓練的分類器會一律說「不是」。所以先在少數類附近合成新樣本，再讓每棵決策樹只看兩類一樣多的句子，最後投票。",
        "Fewer than one sentence in ten is a definition, so a plain classifier learns to say no. Here new samples are first made near the rare class, each tree then sees equally many of both classes, and the trees vote.";
    LABELLING: "① 选一句，或给它标注", "① 選一句，或給它標註", "① Choose a sentence, or label it";
    LABELLING_NOTE:
        "百分数来自默认模型，不是论文的森林。未确认的条目会立即照你的标注办；重新训练则让模型举一反三。",
        "百分數來自預設模型，不是論文的森林。未確認的條目會立即照你的標註辦；重新訓練則讓模型舉一反三。",
        "The percentages are the default model's, not the paper's forest's. Entries that you have not accepted follow your labels at once, and retraining teaches the model from them.";
    VOTES_AND_PATHS: "② 论文的森林投票", "② 論文的森林投票", "② The paper's forest votes";
    VOTES_NOTE:
        "点一棵树，看它怎样判断这一句。树问的词来自它的训练语料；句中有的词，会标出 TF-IDF。",
        "點一棵樹，看它怎樣判斷這一句。樹問的詞來自它的訓練語料；句中有的詞，會標出 TF-IDF。",
        "Click a tree to follow it through the sentence. It asks about words of the texts that it was trained on. Those that the sentence has come with their TF-IDF.";
    F1_BY_TREES: "F1 与树的数量", "F1 與樹的數量", "F1 against the number of trees";
    F1_BY_TREES_NOTE:
        "在你的文本上计算。标注过的句子以你的标注为准，其余以当前分析的结果为准。",
        "在你的文本上計算。標註過的句子以你的標註為準，其餘以當前分析的結果為準。",
        "On your text. The right answer is your label where there is one, and otherwise the analysis's verdict.";
    DISTANCES: "距离分布", "距離分布", "Distances";
    DISTANCES_NOTE:
        "每句到同类最近十句的平均距离。论文的重采样靠这个分布决定新样本放在哪里。",
        "每句到同類最近十句的平均距離。論文的重取樣靠這個分布決定新樣本放在哪裡。",
        "Each sentence's mean distance to the ten nearest of its class. The paper's resampling places new samples by this distribution.";
    THE_TERM_DEFINED: "被定义的术语", "被定義的術語", "The term defined";
    NOT_A_DEFINITION: "不是定义", "不是定義", "not a definition";
    REMOVE_THIS_LABEL: "删去标注", "刪去標註", "Remove this label";
    NEWER_LABELS: "较新的标注", "較新的標註", "Newer labels";
    OLDER_LABELS: "较早的标注", "較早的標註", "Older labels";
    DOWNLOAD_LABELS: "下载标注", "下載標註", "Download labels";
    MY_LABELS: "我的标注", "我的標註", "My labels";
    BUNDLED_MODEL_IN_USE:
        "已标注 {} 句。正在使用自带的模型。",
        "已標註 {} 句。正在使用內建的模型。",
        "{} sentences labelled. The bundled model is in use.";
    RETRAINED_MODEL_IN_USE:
        "已标注 {} 句。正在使用以这些标注重新训练的模型。",
        "已標註 {} 句。正在使用以這些標註重新訓練的模型。",
        "{} sentences labelled. The model in use was retrained on them.";
    RETRAINED_MODEL_IS_BEHIND:
        "已标注 {} 句。标注在上次训练之后改过，模型还是按原来的标注训练的，请重新训练。",
        "已標註 {} 句。標註在上次訓練之後改過，模型還是按原來的標註訓練的，請重新訓練。",
        "{} sentences labelled. They have changed since the model was retrained, so retrain it to teach it the changes.";
    USE_THE_BUNDLED_MODEL: "换回自带的模型", "換回內建的模型", "Use the bundled model";
    RETRAIN_AND_USE: "重新训练并使用", "重新訓練並使用", "Retrain and use";
    UPLOAD_LABELS: "上传标注", "上傳標註", "Upload labels";
    TOO_FEW_FOR_FOREST:
        "论文的森林需要定义和非定义各 {} 句才能重新长出，所以仍用自带的。",
        "論文的森林需要定義和非定義各 {} 句才能重新長出，所以仍用內建的。",
        "The published forest needs {} definitions and as many other sentences to be grown anew, so the bundled one stays.";
    TOPIC_TERMS: "术语抽取", "術語抽取", "Terms";
    TOPIC_DEFINITIONS: "定义抽取", "定義抽取", "Definitions";
    COREFERENCE: "指代消解", "指代消解", "Coreference";
    RELATEDNESS: "语义相关度", "語義相關度", "Relatedness";
    METHODS: "方法", "方法", "Methods";
    THE_PAPER: "所依据的论文：", "所依據的論文：", "The paper: ";
    SHARED: "共有 {}", "共有 {}", "{} shared";
    CONCEPT_VECTORS: "② 概念向量", "② 概念向量", "② Concept vectors";
    CONCEPT_VECTORS_NOTE:
        "每行是一篇条目，横条是它在两个词的向量中的权重。只有两边都有的条目才对余弦（F8）有贡献。",
        "每行是一篇條目，橫條是它在兩個詞的向量中的權重。只有兩邊都有的條目才對餘弦（F8）有貢獻。",
        "Each row is an article, and the bars are its weights in the two words' vectors. Only articles in both add to the cosine, F8.";
    LINK_OVERLAP: "① 链接重合", "① 連結重合", "① Link overlap";
    LINK_OVERLAP_NOTE:
        "链接到这两个概念的条目各有多少，其中多少是共有的。第一个高斯过程由 F1 到 F3 得出 F4 和 F5。",
        "連結到這兩個概念的條目各有多少，其中多少是共有的。第一個高斯過程由 F1 到 F3 得出 F4 和 F5。",
        "The articles that link to each concept, and to both. A first Gaussian process makes F4 and F5 of F1 to F3.";
    THE_EFFECT_OF_K: "③ 余弦 F8，以及 k 的影响", "③ 餘弦 F8，以及 k 的影響", "③ The cosine F8, and the effect of k";
    EFFECT_OF_K_NOTE:
        "每个词只保留用它最多的 k 篇条目。k 太小，两个向量很难相交；纵轴是 F8。",
        "每個詞只保留用它最多的 k 篇條目。k 太小，兩個向量很難相交；縱軸是 F8。",
        "A word keeps only the k articles that use it most. With a small k two vectors seldom meet. The height is F8.";
    RELATEDNESS_FROM_WIKIPEDIA: "用维基百科衡量相关度", "用維基百科衡量相關度", "Relatedness from Wikipedia";
    RELATEDNESS_INTRODUCTION:
        "把每篇条目看作一个概念。两个词如果常出现在同一批条目里，或者它们的条目被同一批条目链接，就是相关的。高斯过程学习怎样把这些度量合成人的打分。",
        "把每篇條目看作一個概念。兩個詞如果常出現在同一批條目裡，或者它們的條目被同一批條目連結，就是相關的。高斯過程學習怎樣把這些度量合成人的打分。",
        "Take each article as a concept. Two words are related if the same articles use them, or if the same articles link to them. A Gaussian process learns how these measures add up to people's scores.";
    BY_DISTANCES_PUBLISHED: "按距离分布（论文）", "按距離分布（論文）", "By distances (published)";
    RANDOM_COPIES: "随机复制", "隨機複製", "Random copies";
    SMOTE: "SMOTE", "SMOTE", "SMOTE";
    BORDERLINE_SMOTE: "Borderline-SMOTE", "Borderline-SMOTE", "Borderline-SMOTE";
    SAFE_LEVEL_SMOTE: "Safe-Level-SMOTE", "Safe-Level-SMOTE", "Safe-Level-SMOTE";
    BEFORE_RESAMPLING: "原始数据。", "原始資料。", "The data as it is.";
    SAMPLE_ADDED:
        "新样本落在一个正例到它近邻的 {} 处。",
        "新樣本落在一個正例到它近鄰的 {} 處。",
        "A new sample, {} of the way from a positive to its neighbour.";
    NEGATIVES_DROPPED:
        "去掉 {} 个离群或混在正例中的反例。",
        "去掉 {} 個離群或混在正例中的反例。",
        "{} negatives are dropped: outliers, and those among positives.";
    STEP_BACK: "上一步", "上一步", "Step back";
    STEP_FORWARD: "下一步", "下一步", "Step forward";
    POSITIVE: "正例", "正例", "Positive";
    NEGATIVE: "反例", "反例", "Negative";
    NEW_SAMPLE: "新样本", "新樣本", "New sample";
    RESAMPLING_NOTE:
        "句子向量有几千维，这里用平面上的点来演示。",
        "句子向量有幾千維，這裡用平面上的點來演示。",
        "Sentences have thousands of dimensions, so points in a plane stand in for them.";
    RESAMPLING: "重采样", "重取樣", "Resampling";
    SUPPORT: "支持度", "支持度", "Support";
    CONFIDENCE: "置信度", "信賴度", "Confidence";
    SEQUENCES_PASSING:
        "{} 个词串达到两个门槛。最靠前的是：",
        "{} 個詞串達到兩個門檻。最靠前的是：",
        "{} sequences pass both thresholds. The first are:";
    GOLD_LIST: "标准答案（每行一个术语）", "標準答案（每行一個術語）", "Gold list (one term a line)";
    TERMS_BY_ASSOCIATION_RULES: "用关联规则找术语", "用關聯規則找術語", "Terms by association rules";
    TERMS_INTRODUCTION:
        "把每个句子看作一笔交易，把词看作商品。相邻的词如果经常一起出现（支持度），而且见到一半就多半能见到另一半（置信度），它们就可能是一个术语。",
        "把每個句子看作一筆交易，把詞看作商品。相鄰的詞如果經常一起出現（支持度），而且見到一半就多半能見到另一半（信賴度），它們就可能是一個術語。",
        "Take each sentence as a transaction and each word as an item. Adjacent words are likely to be a term if they often occur together (support), and if either half mostly brings the other (confidence).";
    THE_TWO_THRESHOLDS: "① 两个门槛", "① 兩個門檻", "① The two thresholds";
    THRESHOLDS_NOTE:
        "支持度是出现次数除以句子数。",
        "支持度是出現次數除以句子數。",
        "Support is occurrences over sentences.";
    THE_7_7_GRID: "② 7×7 网格", "② 7×7 網格", "② The 7×7 grid";
    GRID_NOTE:
        "行是支持度，按本文的长度取值；列是置信度。每格是通过的词串数，给出标准答案后改为它们全体的 F1。点一格即可选用。",
        "列是支持度，按本文的長度取值；欄是信賴度。每格是通過的詞串數，給出標準答案後改為它們全體的 F1。點一格即可選用。",
        "Rows are support, scaled to this text, and columns confidence. A cell counts the sequences that pass, or with a gold list gives the F1 of them all. Click a cell to use it.";
    SIDE_BY_SIDE: "③ 六种方法并排", "③ 六種方法並排", "③ Six methods side by side";
    SIDE_BY_SIDE_NOTE:
        "各方法排在最前的术语。标准答案里有的加粗显示。为了可比，每种方法只数与标准答案等长的开头。",
        "各方法排在最前的術語。標準答案裡有的加粗顯示。為了可比，每種方法只數與標準答案等長的開頭。",
        "The head of each method's list. Terms in the gold list are bold. To be fair to all, only as many are counted as that list has.";
    NEAREST_YES: "答案：“{}”指“{}”。", "答案：「{}」指「{}」。", "The answer: “{}” stands for “{}”.";
    NO_YES:
        "答案：树对每个短语都说“不是”。",
        "答案：樹對每個短語都說「不是」。",
        "The answer: the trees say no to every phrase.";
    ANOTHER_MODEL:
        "默认模型给这一句 {}。那是另一个模型，还看句式和版面，所以二者可能不一致。",
        "預設模型給這一句 {}。那是另一個模型，還看句式和版面，所以二者可能不一致。",
        "The default model gives this sentence {}. That is another model, which also sees word order and layout, so the two can disagree.";
    WHAT_THE_READER_SAW:
        "③ 默认方法多做的一步：精读",
        "③ 預設方法多做的一步：精讀",
        "③ The default adds a close reading";
    READER_SAW_NOTE:
        "一个小型神经网络连同上下文读这一句。下划线是它看到的术语，底色是它看到的释义；越深越有把握。",
        "一個小型神經網路連同上下文讀這一句。底線是它看到的術語，底色是它看到的釋義；越深越有把握。",
        "A small neural network reads the sentence in its context. It underlines names and shades meanings, the darker the surer.";
    IS_A_NAME: "是术语名", "是術語名", "Is a name";
    IS_TAUGHT: "本文讲授", "本文講授", "Is taught";
    IS_DEFINED_HERE: "在此定义", "在此定義", "Defined here";
    NO_NAME_SEEN:
        "这一句里没有像术语的词。",
        "這一句裡沒有像術語的詞。",
        "Nothing in this sentence looks like a term.";
    PASSED_OVER: "精读跳过了这一句。", "精讀跳過了這一句。", "The close reading passed over this sentence.";
    NOT_READ_YET: "这一章还没有精读。", "這一章還沒有精讀。", "This chapter has not been read closely yet.";
    WHY_LISTED: "④ 为什么收录，为什么不收", "④ 為什麼收錄，為什麼不收", "④ Why an entry is listed, or not";
    WHY_LISTED_NOTE:
        "这一句里最像术语的词。得分综合了它在全文的表现，达到 50% 就收录。",
        "這一句裡最像術語的詞。得分綜合了它在全文的表現，達到 50% 就收錄。",
        "The sentence's likeliest terms. A term's score weighs all its uses in the text, and from 50% it is listed.";
    IS_LISTED: "收录", "收錄", "listed";
    IS_LEFT_OUT: "不收", "不收", "left out";
    ENTRY_FIGURES: "得分 {}，出现 {} 次。", "得分 {}，出現 {} 次。", "Score: {}. Uses: {}.";
    WHY_HERS: "这是你决定的。", "這是你決定的。", "You decided that.";
    WHY_LABELLED: "你标注了它的定义。", "你標註了它的定義。", "You labelled its definition.";
    WHY_TRANSLATION: "它是译文里的词。", "它是譯文裡的詞。", "It is a word of the translation.";
    WHY_KNOWN: "它在你的已知术语里。", "它在你的已知術語裡。", "It is among your known terms.";
    WHY_IN_GLOSS:
        "它是别的术语的英文的一部分。",
        "它是別的術語的英文的一部分。",
        "It is a part of another term's English.";
    WHY_RANKED: "由它在术语排名里的名次决定。", "由它在術語排名裡的名次決定。", "Its rank among the terms decides.";
    WHY_DECLARED: "文本把它列为词条。", "文本把它列為詞條。", "The text sets it out as a headword.";
    WHY_DOCUMENT_WORD: "它只是文档某部分的名称。", "它只是文件某部分的名稱。", "It only names a part of a document.";
    WHY_FRAGMENT: "它只出现在更长的术语里。", "它只出現在更長的術語裡。", "It only ever stands inside a longer term.";
    WHY_PRONOUN:
        "一句定义里的代词指的是它。",
        "一句定義裡的代詞指的是它。",
        "A pronoun stands for it in a definition.";
    WHY_PLAINLY_DEFINED: "它后面紧跟着释义。", "它後面緊跟著釋義。", "Its meaning plainly follows it.";
    WHY_UNJUDGED: "没有迹象表明它是术语。", "沒有跡象表明它是術語。", "Nothing speaks for its being a term.";
    WHY_JUDGED:
        "模型估计了老师会不会想要它。",
        "模型估計了老師會不會想要它。",
        "A model judged whether a teacher would want it.";
    IS_NO_CONCEPT:
        "索引里没有名为“{}”的概念，所以没有链接可比。F4 和 F5 按没有共同链接算。",
        "索引裡沒有名為「{}」的概念，所以沒有連結可比。F4 和 F5 按沒有共同連結算。",
        "No concept of the index is called “{}”, so there are no links to compare. F4 and F5 count as for no shared link.";
    NO_ARTICLE_HAS_BOTH:
        "没有哪篇条目同时在两个向量里，所以 F8 是 0。",
        "沒有哪篇條目同時在兩個向量裡，所以 F8 是 0。",
        "No article is in both vectors, so F8 is 0.";
    GAUSSIAN_PROCESS: "④ 高斯过程给出得分", "④ 高斯過程給出得分", "④ A Gaussian process gives the score";
    PROCESS_NOTE:
        "横轴是 F8，纵轴是得分。小点是人打过分的 240 对词。曲线是在这一对的 F4 和 F5 下的预测，色带是标准差，大点是这一对。",
        "橫軸是 F8，縱軸是得分。小點是人打過分的 240 對詞。曲線是在這一對的 F4 和 F5 下的預測，色帶是標準差，大點是這一對。",
        "F8 runs across, and the score up. The small dots are 240 pairs that people rated. The line is the prediction at your pair's F4 and F5, the band its standard deviation, and the large dot your pair.";
    WHAT_THE_DEFAULT_ADDS: "⑤ 默认方法多用了词向量", "⑤ 預設方法多用了詞向量", "⑤ The default adds word vectors";
    DEFAULT_ADDS_NOTE:
        "多数词对没有共同的条目，词向量却总能比较。它的刻度也不同：随便两个词接近 0。“词语比较”还会算上你的文本。",
        "多數詞對沒有共同的條目，詞向量卻總能比較。它的刻度也不同：隨便兩個詞接近 0。「詞語比較」還會算上你的文本。",
        "Most pairs share no article, but their vectors can always be compared. Its scale differs too: two random words score near 0. Compare also counts your text.";
    SUPPORT_AND_COUNT: "{}（{} 次）", "{}（{} 次）", "{} ({}×)";
    OF_ALL_PASSING:
        "全部通过的词串：准确率 {}，召回率 {}，F1 {}。",
        "全部通過的詞串：精確率 {}，召回率 {}，F1 {}。",
        "Of all that pass: precision {}, recall {}, F1 {}.";
    RIGHT_OF_THE_FIRST: "前 {} 个里对 {} 个", "前 {} 個裡對 {} 個", "Right of the first {}: {}";
}
