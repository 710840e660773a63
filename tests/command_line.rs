//! The `shuyu` program, run from a folder that has nothing of the project's in it.

use std::io::Read;
use std::path::Path;
use std::process::Command;

use serde_json::json;
use shuyu::input::Source;
use shuyu::text::Key;
use shuyu::work::glossary::Status;
use shuyu::work::project::Project;
use tempfile::TempDir;

const FLIGHT: &str = include_str!("../www/examples/flight.txt");
const EXPORT: &str = include_str!("fixtures/export.xml");

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shuyu"));
    command.current_dir(folder).args(arguments.split(' '));
    // No test has the user's cache, or asks the hub for models.
    command.env("XDG_CACHE_HOME", folder.join("cache")).env("HF_ENDPOINT", "no hub").env_remove("SHUYU_OCR");
    command
}

/// Whether it succeeded, its output, and its messages.
fn shuyu(folder: &TempDir, arguments: &str) -> (bool, String, String) {
    let output = command(folder.path(), arguments).output().unwrap();
    (output.status.success(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn chapters_chooses_a_handout_and_a_paper_from_a_book() {
    let networks = include_str!("../www/examples/networks.txt");
    let folder = folder(&[("book.txt", format!("第一章 飞行\n\n{FLIGHT}\n\n第二章 网络\n\n{networks}").as_bytes())]);
    let (ok, glossary, _) = shuyu(&folder, "analyze book.txt --draft --chapters 2");
    assert!(ok && glossary.contains("路由器") && !glossary.contains("迎角"));
    let (ok, paper, messages) =
        shuyu(&folder, "analyze book.txt --draft --chapters 1 --questions explain=3x2.5,short=40 --format quiz-text");
    assert!(
        ok && paper.matches("Answer: ").count() >= 3 && !paper.contains("路由") && messages.contains("Short answer")
    );
    let (ok, _, messages) = shuyu(&folder, "analyze book.txt --draft --chapters 2-5");
    assert!(!ok && messages.contains("第二章 网络"), "{messages}");
}

#[test]
fn analyze_prints_a_glossary_and_one_bad_file_costs_no_other() {
    let folder = folder(&[("a.txt", FLIGHT.as_bytes()), ("scan.pdf", include_bytes!("fixtures/scanned.pdf"))]);
    let (ok, glossary, messages) = shuyu(&folder, "analyze scan.pdf a.txt gone.txt");
    assert!(
        glossary.contains("迎角 (angle of attack)")
            && glossary.contains("Source: a.txt")
            && glossary.contains("See also: ")
    );
    assert!(!ok && messages.contains("2 of 3 files"), "{messages}");
    assert!(messages.contains("scan.pdf: OCR needs") && messages.contains("--ocr DIR"), "{messages}");
}

#[test]
#[ignore = "needs the models for OCR"]
fn the_chosen_pages_of_a_scan_are_read_and_no_page_twice() {
    let folder = folder(&[("kiln.pdf", include_bytes!("fixtures/kiln-scan.pdf"))]);
    let analyze = |pages: &str| {
        let mut command = command(folder.path(), &format!("analyze kiln.pdf --format json --ocr-pages {pages} --ocr"));
        let output = command.arg(std::env::var("SHUYU_OCR").unwrap()).output().unwrap();
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    assert!(analyze("7").1.contains("names none of its scanned pages"));
    let (glossary, messages) = analyze("2");
    assert!(glossary.contains("发生的意外变化") && messages.contains("1, 3"), "{glossary} {messages}");
    assert!(!glossary.contains("library"), "the stamp of the pages that are not read is no text");

    let only_entry = |folder: &Path| std::fs::read_dir(folder).unwrap().next().unwrap().unwrap().path();
    let kept = only_entry(&only_entry(&folder.path().join("cache/shuyu/pages")));
    std::fs::write(&kept, std::fs::read_to_string(&kept).unwrap().replace("意外", "偶然")).unwrap();
    assert!(analyze("2").0.contains("发生的偶然变化"));
}

#[test]
fn a_translation_is_checked_against_a_termbase_whose_columns_are_all_accounted_for() {
    let folder = folder(&[
        ("zh.txt", "窑炉是指用来烧制陶瓷的设备。\n工人每天检查窑炉。".as_bytes()),
        ("en.txt", b"A kiln is the equipment that fires ceramics.\nWorkers inspect the oven every day."),
        ("mine.csv", "中文,英文翻译,禁用词,客户\n窑炉,kiln,oven,甲\n匣钵,saggar,,乙\n".as_bytes()),
    ]);
    let analyze = |format| shuyu(&folder, &format!("analyze zh.txt --translation en.txt --termbase mine.csv {format}"));
    let (ok, check, messages) = analyze("--format check-csv");
    assert!(ok && check.lines().count() == 2 && check.contains("Workers inspect"), "{check}");
    assert!(messages.contains("客户"), "{messages}");
    assert_eq!(analyze("--format tmx").1.matches("<tu>").count(), 2);
    let handed_back = analyze("--format csv").1;
    assert!(["客户", "saggar", "oven"].iter().all(|own| handed_back.contains(own)), "{handed_back}");
}

#[test]
fn json_lines_give_what_files_give_line_for_line() {
    let lines = format!("{}\n\n{{\"text\": \"\"}}\n", serde_json::json!({ "text": FLIGHT }));
    let folder =
        folder(&[("a.txt", FLIGHT.as_bytes()), ("a.jsonl", lines.as_bytes()), ("bad.jsonl", b"{\"text\": \"a\"}\n{")]);
    let parse = |arguments| {
        shuyu(&folder, arguments)
            .1
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect::<Vec<serde_json::Value>>()
    };
    let (from_file, from_lines) = (parse("analyze a.txt --format json"), parse("analyze --jsonl a.jsonl"));
    assert!(["text", "terms", "definitions", "chains"].iter().all(|field| from_file[0][field] == from_lines[0][field]));
    assert_eq!(
        (from_file[0]["text"].as_str(), from_lines[1]["terms"].as_array().map(Vec::len)),
        (Some(FLIGHT), Some(0))
    );
    assert!(shuyu(&folder, "analyze --jsonl bad.jsonl").2.contains("bad.jsonl: line 2"));
}

#[test]
fn a_saved_project_exports_with_its_edits() {
    let folder = folder(&[("a.shuyu", include_bytes!("fixtures/project-v1.shuyu"))]);
    assert!(
        shuyu(&folder, "analyze a.shuyu --format csv --language zh")
            .1
            .contains("潮汐落差,tidal range,高潮与低潮的水位差。,\"潮汐.md, p. 1（已修改）\"")
    );
}

#[test]
fn two_projects_keep_the_edits_of_both_and_can_give_only_what_is_accepted() {
    let mut second = Project::of(Source::plain("b.txt", FLIGHT));
    second.edits.of(&Key::of("迎角"), "迎角").status = Status::Accepted;
    let folder = folder(&[
        ("a.shuyu", include_bytes!("fixtures/project-v1.shuyu")),
        ("b.shuyu", second.to_json().as_bytes()),
        ("b.txt", FLIGHT.as_bytes()),
    ]);
    let exported: serde_json::Value =
        serde_json::from_str(&shuyu(&folder, "analyze a.shuyu b.shuyu --accepted --format json").1).unwrap();
    let entries = exported["glossary"].as_array().unwrap();
    let has = |term: &serde_json::Value| entries.iter().any(|entry| entry["term"] == *term);
    assert!(has(&"潮汐落差".into()) && has(&"迎角".into()));
    assert!(entries.iter().all(|entry| entry["status"] == "accepted"));
    assert!(entries.iter().flat_map(|entry| entry["related"].as_array().unwrap()).all(has));
    assert!(shuyu(&folder, "analyze b.txt --accepted").2.contains("needs a .shuyu project"));
}

#[test]
fn the_output_never_overwrites_an_input() {
    let folder = folder(&[("a.md", FLIGHT.as_bytes())]);
    let (ok, _, message) = shuyu(&folder, "analyze a.md -o ./a.md");
    assert!(!ok && message.contains("would be overwritten"), "{message}");
    assert_eq!(std::fs::read_to_string(folder.path().join("a.md")).unwrap(), FLIGHT);
}

#[cfg(unix)]
#[test]
fn an_output_that_cannot_be_written_whole_leaves_the_old_file() {
    let folder = folder(&[("a.txt", FLIGHT.as_bytes()), ("old.csv", b"mine")]);
    let limited = "trap '' XFSZ; ulimit -f 1; exec \"$0\" analyze a.txt -o old.csv";
    let output =
        Command::new("sh").args(["-c", limited, env!("CARGO_BIN_EXE_shuyu")]).current_dir(folder.path()).output();
    assert!(String::from_utf8(output.unwrap().stderr).unwrap().contains("old.csv: File too large"));
    assert_eq!(std::fs::read(folder.path().join("old.csv")).unwrap(), b"mine");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_file_given_twice_counts_once() {
    let folder = folder(&[("a.txt", FLIGHT.as_bytes())]);
    let (ok, glossary, message) = shuyu(&folder, "analyze a.txt a.txt");
    assert!(ok && glossary.contains("迎角") && message.contains("counts once"));
    assert_eq!(glossary, shuyu(&folder, "analyze a.txt").1);
}

#[test]
fn an_index_of_version_1_still_relates() {
    let index = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/released/b2ab5f3/index");
    let folder = folder(&[("pairs.tsv", "数学\t哲学\n数学\t电影".as_bytes())]);
    let output = command(folder.path(), "relate --pairs pairs.tsv --index").arg(index).output().unwrap().stdout;
    let score = |line: &str| line.rsplit('\t').next().unwrap().parse().unwrap();
    let scores: Vec<f64> = String::from_utf8(output).unwrap().lines().map(score).collect();
    assert!(scores[0] > scores[1], "{scores:?}");
}

#[test]
fn the_name_of_the_output_gives_its_format() {
    let folder = folder(&[("a.txt", FLIGHT.as_bytes())]);
    let written = |name: &str, options: &str| {
        assert!(shuyu(&folder, &format!("analyze a.txt -o {name}{options}")).0);
        std::fs::read(folder.path().join(name)).unwrap()
    };
    assert!(written("b.XLSX", "").starts_with(b"PK") && written("b.anki.txt", "").starts_with(b"#"));
    assert!(written("b.csv", " --format json").starts_with(b"{"));
}

#[test]
fn options_choose_methods_and_lists() {
    let folder = folder(&[("a.txt", FLIGHT.as_bytes()), ("known.txt", "匀速平飞\r\n".as_bytes())]);
    assert!(
        shuyu(&folder, "analyze a.txt --terms rules --support 0.05 --combine median --known-terms known.txt")
            .1
            .starts_with("匀速平飞")
    );
    assert!(shuyu(&folder, "analyze a.txt --support 0.05").2.contains("need --terms rules"));
}

#[test]
fn relate_explains_a_pair_and_scores_a_list() {
    let folder = folder(&[
        ("pairs.tsv", "\"火山\"\t岩浆\r\n\r\n火山\tqzxqzx\r".as_bytes()),
        ("bad.tsv", "火山 岩浆".as_bytes()),
        ("a.txt", "把鲲筷架在匣钵上。\n釉要过筛。".as_bytes()),
    ]);
    let explained = shuyu(&folder, "relate 火山 岩浆").1;
    assert!(
        ["±", "F1", "F8", "senses", "Shared concepts", "inferred"].iter().all(|part| explained.contains(part)),
        "{explained}"
    );
    let scored = shuyu(&folder, "relate --pairs pairs.tsv").1;
    assert!(scored.starts_with("火山\t岩浆\t0.") && scored.ends_with("\n火山\tqzxqzx\t\n"), "{scored}");
    assert!(shuyu(&folder, "relate --pairs bad.tsv").2.contains("line 1"));
    let (ok, _, refusal) = shuyu(&folder, "relate 鲲筷 匣钵");
    assert!(!ok && refusal.contains("too little"), "{refusal}");
    assert!(shuyu(&folder, "relate 鲲筷 匣钵 --text a.txt").1.contains("…鲲筷架在匣钵…"));
}

fn multistream(text: &str) -> Vec<u8> {
    let stream = |part: &[u8]| {
        let mut packed = Vec::new();
        bzip2::read::BzEncoder::new(part, bzip2::Compression::fast()).read_to_end(&mut packed).unwrap();
        packed
    };
    text.as_bytes().chunks(700).flat_map(stream).collect()
}

#[test]
fn an_index_is_built_from_a_multistream_dump_and_a_failed_build_leaves_it_whole() {
    let dump = multistream(EXPORT);
    let smaller = EXPORT.replace("[[机翼]]", "机翼");
    let files = [
        ("a.xml.bz2", &dump[..]),
        ("cut.xml.bz2", &dump[..dump.len() - 300]),
        ("b.xml", smaller.as_bytes()),
        ("out/notes.txt", b"mine"),
    ];
    let folder = folder(&files);
    let (relate, count) = (
        || shuyu(&folder, "--index out relate 升力 飞机场"),
        || std::fs::read_dir(folder.path().join("out")).unwrap().count(),
    );
    assert!(shuyu(&folder, "index build a.xml.bz2 -o out --fewest-articles 1").0);
    let (before, files) = (relate(), count());
    assert!(before.1.contains("senses: 机场") && !before.1.contains("inferred"), "{before:?}");
    let (ok, _, message) = shuyu(&folder, "index build cut.xml.bz2 -o out");
    assert!(!ok && message.contains("cut.xml.bz2: byte "), "{message}");
    assert_eq!(relate(), before);
    assert!(shuyu(&folder, "index build b.xml -o out").0 && relate() != before);
    assert_eq!(count(), files, "old shards go, and the user's own file stays");
}

#[test]
fn the_users_labels_train_a_model_that_analyze_can_use() {
    let labels = "{\"text\":\"拉坯这活儿呢，说白了转着轮子捏泥巴。\",\"definition\":true,\"terms\":[\"拉坯\"]}\n{\"text\":\"大家早点收工。\",\"definition\":false}\n";
    let folder = folder(&[
        ("mine.jsonl", labels.as_bytes()),
        ("bad.jsonl", b"\n{\"text\":1}"),
        ("a.txt", "拉坯这活儿呢，说白了转着轮子捏泥巴。".as_bytes()),
    ]);
    assert!(shuyu(&folder, "train definitions --labels bad.jsonl -o mine").2.contains("bad.jsonl: line 2"));
    assert!(shuyu(&folder, "train definitions --labels mine.jsonl -o mine").0);
    assert!(
        shuyu(&folder, "--models mine analyze a.txt --draft --format json").1.contains(r#""terms":["拉坯"#)
            && !shuyu(&folder, "analyze a.txt --draft --format json").1.contains(r#""terms":["拉坯"#)
    );
}

#[test]
fn labelled_chapters_train_the_models_that_list_and_cut() {
    // Against the bundled models' taste: only the flames are wanted, each without the clause that follows its meaning.
    let text = "氧化焰是指氧气充足时的火焰，它的颜色明亮。还原焰是指氧气不足时的火焰，它的颜色发暗。素烧是指坯体第一次入窑烧制的工序。";
    let entry = |name: &str, core: &str| {
        let wordings = [json!({ "core": core, "full": format!("{name}是指{core}") })];
        json!({ "names": [name], "need": "must", "defined_by": [core], "partly_by": [], "wordings": wordings })
    };
    let entries = [entry("氧化焰", "氧气充足时的火焰"), entry("还原焰", "氧气不足时的火焰")];
    let folder = folder(&[("chapters/a.txt", text.as_bytes())]);
    for book in 0..60 {
        let labels = json!({ "file": "a.txt", "book": book.to_string(), "use": "weigh", "entries": entries });
        std::fs::write(folder.path().join(format!("chapters/{book}.json")), labels.to_string()).unwrap();
    }
    for part in ["wording", "concepts"] {
        let (ok, _, messages) = shuyu(&folder, &format!("train {part} --chapters chapters -o mine"));
        assert!(ok, "{messages}");
    }
    let glossary = shuyu(&folder, "--models mine analyze chapters/a.txt").1;
    assert!(glossary.contains("氧气不足时的火焰。") && !glossary.contains("素烧"), "{glossary}");
    assert!(shuyu(&folder, "analyze chapters/a.txt").1.contains("素烧"));
}

#[test]
fn an_edition_takes_the_pictures_beside_a_text_and_none_from_elsewhere() {
    let picture = include_bytes!("fixtures/kiln-screenshot.png");
    let notes = format!("{FLIGHT}\n\n![近](图/a%20b.png)\n\n![远](../../private.png)\n");
    let files =
        [("course/one/notes.md", notes.as_bytes()), ("course/one/图/a b.png", picture), ("private.png", picture)];
    let folder = folder(&files);
    let (ok, page, messages) = shuyu(&folder, "analyze course/one/notes.md --draft --format edition");
    assert!(ok && page.contains("<img alt=\"近\"") && page.matches("<img").count() == 1);
    assert!(messages.contains("holds the whole text") && messages.contains("Figures left out: 1."), "{messages}");

    let source = shuyu::input::read("notes.md", notes.as_bytes()).unwrap();
    std::fs::write(folder.path().join("saved.shuyu"), Project::of(source).to_json()).unwrap();
    assert!(shuyu(&folder, "analyze saved.shuyu --draft --format edition").2.contains("Figures left out: 2."));
    assert!(shuyu(&folder, "analyze saved.shuyu course/one/notes.md --draft -o a.edition.html").0);
    assert!(std::fs::read_to_string(folder.path().join("a.edition.html")).unwrap().contains("<img alt=\"近\""));
}
