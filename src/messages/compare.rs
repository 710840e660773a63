//! The comparison of two words.

catalogue! {
    FIRST_WORD: "词语一", "詞語一", "First word";
    SECOND_WORD: "词语二", "詞語二", "Second word";
    WORD_UNKNOWN:
        "索引不认识“{}”，也不认识组成它的大部分词。",
        "索引不認識「{}」，也不認識組成它的大部分詞。",
        "The index knows neither “{}” nor most of its parts.";
    NO_SCORE: "证据太少，所以不打分。", "證據太少，所以不打分。", "That is too little for a score.";
    KNOWN_BY_PARTS:
        "索引里没有“{}”，只能从它的各部分推测。",
        "索引裡沒有「{}」，只能從它的各部分推測。",
        "The index lacks “{}”, and judges it by its parts.";
    RARE_WORD: "用到“{}”的条目很少。", "用到「{}」的條目很少。", "Few articles have “{}”.";
    PART_STANDS_IN:
        "“{}”没有自己的义项和链接，借用的是“{}”的。",
        "「{}」沒有自己的義項和連結，借用的是「{}」的。",
        "“{}” has no senses or links of its own, so those of “{}” stand in.";
    SENSES_OF_PART: "“{}”的义项", "「{}」的義項", "Senses of “{}”";
    IN_YOUR_TEXT: "在你的文本里", "在你的文本裡", "In your text";
    PASSAGE_COUNTS:
        "“{}”见于 {} 段，“{}”见于 {} 段，同见于 {} 段。{}",
        "「{}」見於 {} 段，「{}」見於 {} 段，同見於 {} 段。{}",
        "Passages with “{}”: {}. With “{}”: {}. With both: {}. {}";
    TEXT_ADDS_NOTHING: "所以文本不影响得分。", "所以文本不影響得分。", "So the text does not change the score.";
    TEXT_ADDS_LITTLE:
        "这也可能是巧合，所以只算一半。",
        "這也可能是巧合，所以只算一半。",
        "That could be chance, so it counts by half.";
    TEXT_ADDS_MUCH: "这不像是巧合。", "這不像是巧合。", "That is more than chance.";
    BY_THE_INDEX_ALONE: "单凭索引是 {}。", "單憑索引是 {}。", "The index alone gives {}.";
    BY_THE_TEXT_ALONE: "这个得分只来自你的文本。", "這個得分只來自你的文本。", "This score is from your text alone.";
    NO_SHARED_CONCEPT:
        "没有哪篇条目对得分有明显影响。",
        "沒有哪篇條目對得分有明顯影響。",
        "No one article bears on the score.";
    TYPE_TWO_WORDS: "请填写两个词。", "請填寫兩個詞。", "Type two words.";
    ARTICLES_THAT_HAVE_IT: "出现于多少篇条目", "出現於多少篇條目", "Articles that have it";
    SENSES: "义项", "義項", "Senses";
    SEGMENTS: "切分", "切分", "Segments";
    SCORE_SCALE:
        "0 表示无关，1 表示关系极密切，同义词和反义词都算。人给出的分数十有八九落在 ± 的范围内。",
        "0 表示無關，1 表示關係極密切，同義詞和反義詞都算。人給出的分數十有八九落在 ± 的範圍內。",
        "0 is unrelated and 1 is as close as can be, which opposites are too. Nine times in ten, people's rating lies within the ±.";
    LINKS_ARE_INFERRED:
        "这个索引的链接是根据条目名的出现推断的，不是编者加的链接。",
        "這個索引的連結是根據條目名的出現推斷的，不是編者加的連結。",
        "This index's links are inferred from mentions of titles. Wikipedia's editors did not make them.";
    SHARED_CONCEPTS: "两个词都常用的条目", "兩個詞都常用的條目", "Articles that use both much";
    FEATURES: "各项特征", "各項特徵", "Features";
    DEFAULT: "默认", "預設", "Default";
    PUBLISHED_F4_F5_F8: "论文（F4、F5、F8）", "論文（F4、F5、F8）", "Published (F4, F5, F8)";
    MODEL: "模型", "模型", "Model";
    COMPARE: "比较", "比較", "Compare";
    COMPARE_TITLE: "两个词有多相关？", "兩個詞有多相關？", "How related are two words?";
    F1_IN_LINKS: "F1 链入重合度", "F1 鏈入重合度", "F1 overlap of in-links";
    F1_OUT_LINKS: "F1 链出重合度", "F1 鏈出重合度", "F1 overlap of out-links";
    F2_IN_LINKS: "F2 链入距离", "F2 鏈入距離", "F2 distance by in-links";
    F2_OUT_LINKS: "F2 链出距离", "F2 鏈出距離", "F2 distance by out-links";
    F3_IN_LINKS: "F3 链入余弦", "F3 鏈入餘弦", "F3 cosine of in-links";
    F3_OUT_LINKS: "F3 链出余弦", "F3 鏈出餘弦", "F3 cosine of out-links";
    F4_LARGEST: "F4 各义项相关度的最大值", "F4 各義項相關度的最大值", "F4 largest relatedness over senses";
    F5_MEAN: "F5 各义项相关度的平均值", "F5 各義項相關度的平均值", "F5 mean relatedness over senses";
    F6_ANCHOR: "F6 连写后作为锚文本的比例", "F6 連寫後作為錨文本的比例", "F6 joined phrase as an anchor";
    F7_JOINED_USES: "F7 连写后的出现次数", "F7 連寫後的出現次數", "F7 uses of the joined phrase";
    F8_COSINE: "F8 概念向量余弦", "F8 概念向量餘弦", "F8 cosine of concept vectors";
    COSINE_OF_WORD_VECTORS: "词向量余弦", "詞向量餘弦", "Cosine of word vectors";
    COSINE_OF_COMPOSED_VECTORS: "由字组合的向量余弦", "由字組合的向量餘弦", "Cosine of composed vectors";
    SHARED_CHARACTERS: "共有汉字的比例", "共有漢字的比例", "Shared characters";
}
