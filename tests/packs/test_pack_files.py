"""Tests of making packs and opening them, through `bamf pack` and `bamf check`."""

import random
import stat
import unicodedata
import zipfile
import zlib
from pathlib import Path

import pytest
from helpers.packs import png, room, write_folder, write_zip
from helpers.support import bamf
from PIL import Image

from bamf.data import LEVELS
from bamf.level import load_level
from bamf.packs import campaign, open_pack
from bamf.textfile import BadFileError

MANIFEST = "bamf-pack 1\ntitle: Café <b>Job</b>\nauthor: Zoë\ncover: cover.png\n[levels]\nRoof\ncafé.bamf\n"
PROOF = "bamf-replay 1\n1 teleport 7.5 1.1\n"
EMPTY_CHUNK = b"\0\0\0\0juNk" + zlib.crc32(b"juNk").to_bytes(4)
FILES = {
    "pack.txt": MANIFEST,
    "cover.png": png(),
    "Roof.bamf": room("Roof"),
    "Roof.replay": PROOF,
    "Roof.loud.replay": PROOF,
    "café.bamf": room("Café", 9, "background: art/Été.png"),
    "art/Été.png": png(),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def described(path):
    pack = open_pack(path)
    levels = [load_level(each) for each in pack.levels.values()]
    return pack.title, pack.author, bool(pack.cover), pack.problems, [(each.title, len(each.files)) for each in levels]


WHOLE = "Café <b>Job</b>", "Zoë", True, (), [("Roof", 0), ("Café", 1)]


def test_a_zip_holds_the_levels_in_order_with_what_they_name_and_nothing_else():
    write_folder(Path("job"), FILES | {"notes.txt": "private", "art/unused.png": png(), "draft.bamf": room("Draft")})
    result = bamf("pack", "job", "-o", "job.zip")
    assert (result.exit_code, "'draft.bamf' is left out" in result.stderr) == (0, True)
    names = zipfile.ZipFile("job.zip").namelist()
    assert sorted(names) == sorted(FILES) and names.index("Roof.bamf") < names.index("café.bamf")
    assert described(Path("job.zip")) == WHOLE
    assert bamf("check", "job.zip").stdout.replace("\\", "/") == "job.zip/Roof.bamf: ok\njob.zip/café.bamf: ok\n"
    assert bamf("replay", "job.zip/roof", "job.zip/Roof.replay").stdout.lower().startswith("won")


def test_a_bare_folder_is_in_natural_order_and_its_zip_keeps_its_title():
    names = ["2 b", "10 a", "act", "Act 2", "act 10"]
    write_folder(Path("My job"), {f"{name}.bamf": room(name) for name in reversed(names)})
    assert bamf("pack", "My job", "-o", "other.zip").exit_code == 0
    for pack in (open_pack(Path("My job")), open_pack(Path("other.zip"))):
        assert (pack.title, list(pack.levels)) == ("My job", names)


def on_macos(files):
    wrapped = {unicodedata.normalize("NFD", f"Jöb/{name}"): content for name, content in files.items()}
    litter = {"Jöb/": "", "__MACOSX/Jöb/._Roof.bamf": b"\0\5", "Jöb/._Roof.bamf": b"\0\5", ".DS_Store": b"\0"}
    return wrapped | litter


def on_windows(files):
    renamed = {"Job\\Job\\" + name.upper().replace("/", "\\"): content for name, content in files.items()}
    return renamed | {"Job\\Job\\PACK.TXT": "\ufeff" + MANIFEST.replace("\n", "\r\n"), "Job\\Thumbs.db": b"\0"}


@pytest.mark.parametrize(
    ("files", "encoding"),
    [
        (on_macos(FILES), "utf-8"),
        (on_macos(FILES), None),
        (on_windows(FILES), "cp437"),
        (on_windows(FILES), None),
        ({f"./job/{name}": content for name, content in FILES.items()} | {"README.txt": "Hello"}, None),
        *(
            ({f"{start}/{name}": content for name, content in FILES.items()}, None)
            for start in ("../job", "home/zoe/.local/share/bamf/levels/job", "", "C:/job")
        ),
        ({f"job/{name}": content for name, content in FILES.items()} | {".git/old.bamf": ""}, None),
    ],
)
def test_a_pack_opens_alike_however_it_was_zipped(files, encoding):
    assert described(write_zip(Path("job.ZIP"), files, encoding)) == WHOLE


def test_a_name_in_the_russian_code_page_is_found():
    write_zip(Path("a.zip"), {"a.bamf": room("A", 8, "background: Фон.png"), "фон.png": png()}, "cp866")
    assert bamf("check", "a.zip").exit_code == 0


def test_a_folder_that_was_unzipped_from_macos_opens_alike():
    files = {name: content for name, content in on_macos(FILES).items() if not name.endswith("/") and "._" not in name}
    assert described(write_folder(Path("job"), files)) == WHOLE


def test_a_bad_level_names_itself_and_hides_no_other():
    files = {
        "pack.txt": "bamf-pack 1\n[levels]\na\nmissing\nb\nc",
        "a.bamf": "oops",
        "b.bamf": b"\xff",
        "c.bamf": room("C"),
    }
    result = bamf("check", write_zip(Path("job.zip"), files))
    assert (result.exit_code, result.stdout.count(": ok")) == (1, 1)
    assert [Path(line.split(":")[0]).name for line in result.stderr.splitlines()] == ["pack.txt", "a.bamf", "b.bamf"]
    write_folder(Path("job"), files)
    Path("old.zip").write_text("old")
    assert (bamf("pack", "job", "-o", "old.zip").exit_code, Path("old.zip").read_text()) == (1, "old")


@pytest.mark.parametrize("write", [write_folder, write_zip])
@pytest.mark.parametrize("name", ["../secret", "..\\secret", "{}/secret", "C:secret"])
def test_a_pack_names_nothing_outside_itself(write, name, tmp_path):
    write_folder(tmp_path, {"secret.bamf": room("Secret"), "secret.png": png()})
    name = name.format(tmp_path)
    manifest = f"bamf-pack 1\ncover: {name}.png\n[levels]\n{name}\na"
    path = write(Path("job.zip"), {"pack.txt": manifest, "a.bamf": room("A", 8, f"background: {name}.png")})
    result = bamf("check", path)
    fault = "for a drive" if name == "C:secret" else "is outside"
    assert (result.exit_code, result.stdout, result.stderr.count(fault)) == (1, "", 3)


@pytest.mark.parametrize("link", ["b.bamf", "a.replay", "pack.txt"])
def test_a_link_takes_nothing_from_outside_into_a_zip(link, tmp_path):
    write_folder(tmp_path, {"secret": room("Secret"), "job/a.bamf": room("A")})
    try:
        Path("job", link).symlink_to(tmp_path / "secret")
    except OSError:
        pytest.skip("needs the right to make symbolic links")
    result = bamf("pack", "job", "-o", "job.zip")
    assert (result.exit_code, link in result.stderr, Path("job.zip").exists()) == (1, True, False)


def test_a_link_in_a_zip_is_not_followed(tmp_path):
    write_folder(tmp_path, {"secret.bamf": room("Secret")})
    link = zipfile.ZipInfo("a.bamf")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert "it is a link" in bamf("check", write_zip(Path("job.zip"), {link: "secret.bamf"})).stderr


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        (lambda: {"../b.bamf": ""}, "leads outside"),
        (lambda: {"/b.bamf": ""}, "leads outside"),
        (lambda: {f"{number}.txt": "" for number in range(2000)}, "2,000 files"),
        (lambda: {"._" + f"{number}" * 9000: "" for number in range(200)}, "2,000 files"),
        (lambda: {f"{number}.bamf": "" for number in range(100)}, "100 levels"),
        (lambda: dict.fromkeys("vwxyz", png((8000, 8000), "1")), "300 million pixels"),
        (lambda: {"x/pack.txt": "", "y/pack.txt": "", "x/x/pack.txt": ""}, "several packs"),
        (lambda: {"pack.txt": "bamf-pack 2"}, "update Bamf"),
        (lambda: {"pack.txt": "bamf-pack 1\nauther: Me"}, "pack.txt:2:1: error: there is no setting 'auther'; did you"),
    ],
)
def test_a_pack_that_cannot_be_used_is_refused_with_the_cause(extra, words):
    path = write_zip(Path("job.zip"), {"a.bamf": room("A")} | extra())
    for command in ("check", "play"):
        result = bamf(command, path)
        assert (result.exit_code, result.stdout, words in result.stderr) == (1, "", True)


def test_a_zip_that_would_unpack_past_the_limit_is_refused():
    with zipfile.ZipFile("job.zip", "w") as archive:
        archive.writestr("a.bamf", room("A"))
        archive.filelist[0].file_size = 257 << 20
    assert "256 MB" in bamf("check", "job.zip").stderr


@pytest.mark.parametrize(
    ("name", "inner", "words"), [("job.7z", "a.bamf", "not a zip; unpack it"), ("job.zip", "b.zip", "take that out")]
)
def test_an_archive_that_must_be_unpacked_first_says_so(name, inner, words):
    assert words in bamf("check", write_zip(Path(name), {inner: ""})).stderr


@pytest.mark.parametrize(
    ("kind", "place", "junk", "too_many"),
    [
        ("JPEG", 20, b"\0", 20_000),
        ("JPEG", 2, b"\xff\xfe\0\2", 20_000),
        ("PNG", 33, EMPTY_CHUNK, 20_000),
        ("PNG", -12, EMPTY_CHUNK, 120_000),
    ],
    ids=["padding", "comments", "chunks first", "chunks last"],
)
def test_a_picture_may_hold_a_little_junk_but_is_not_searched_through_a_lot(kind, place, junk, too_many):
    Image.new("RGB", (4, 4)).save("clean", kind)
    clean = Path("clean").read_bytes()
    for count in (1000, too_many):
        files = {"a.bamf": room("A", 8, "background: a.img"), "a.img": clean[:place] + junk * count + clean[place:]}
        result = bamf("check", write_folder(Path(str(count)), files))
        assert ("cannot be read as a picture" in result.stderr) == (count == too_many)


def test_a_level_is_not_credited_with_the_proof_of_another():
    write_folder(Path("job"), {"act1.bamf": room("A"), "act1.5.bamf": room("B"), "act1.5.replay": PROOF})
    assert bamf("pack", "job", "-o", "job.zip").stdout.startswith("  1. act1  (no replay beside it)\n  2. act1.5\n")


def test_a_level_outside_the_manifests_folder_is_not_told_to_be_listed():
    path = write_zip(Path("a.zip"), {"job/pack.txt": "bamf-pack 1", "job/a.bamf": room("A"), "old/b.bamf": room("B")})
    assert "is left out; to play it, move it into the pack's folder" in bamf("check", path).stderr


def test_damage_to_a_zip_is_never_a_crash():
    whole, dice, outcomes = write_zip(Path("job.zip"), FILES).read_bytes(), random.Random(1), set()
    for number in range(200):
        damaged = bytearray(whole)
        for _ in range(3):
            damaged[dice.randrange(len(damaged))] = dice.randrange(256)
        Path(f"{number}.zip").write_bytes(damaged)
        try:
            outcomes.add(described(Path(f"{number}.zip")) == WHOLE)
        except BadFileError:
            outcomes.add("refused")
    assert outcomes == {True, False, "refused"}


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("render job.zip -o a.png", "this is a pack; name one of its levels: job.zip"),
        ("solve job.zip/attic -o a.replay", "no such level; name one that it has: job.zip"),
        ("play job.zip --record a.replay", "name one of its levels"),
        ("solve job.zip/roof -o job.zip", "a pack's name"),
        ("solve job.zip/roof -o job.zip/roof.replay", "nothing can be written inside"),
        ("edit job.zip/roof", "unzip it"),
        ("edit job.zip", "unzip it"),
    ],
)
def test_a_command_for_one_level_says_what_to_do_with_a_pack(command, words):
    before = write_zip(Path("job.zip"), FILES).read_bytes()
    result = bamf(*command.split())
    assert (result.exit_code, words in result.stderr, Path("job.zip").read_bytes()) == (1, True, before)


def test_the_campaign_is_a_pack_like_any_other():
    assert open_pack(LEVELS) == campaign()


def test_a_file_that_an_editor_misnamed_as_text_is_pointed_out():
    result = bamf("check", write_folder(Path("job"), {"a.bamf": room("A"), "b.bamf.txt": "", "pack.txt.txt": ""}))
    assert (result.exit_code, result.stderr.count("take the last .txt off")) == (0, 2)


def test_a_packs_name_is_its_folder_even_once_it_has_been_zipped(home):
    folder = write_folder(home / "levels" / "job", {"a.bamf": room("A"), "a.replay": PROOF})
    assert [bamf("pack", "job", "-o", "job.zip").exit_code for _ in range(2)] == [0, 0]
    write_folder(folder, {"b.bamf": room("B")})
    assert "b.bamf: ok" in bamf("check", "job").stdout and "b.bamf" not in bamf("check", "job.zip").stdout
    assert bamf("replay", "job/a", "job/a.replay").stdout.lower().startswith("won")


@pytest.mark.parametrize("name", ["job/roof", "job.zip/roof"])
def test_a_level_in_the_players_zip_is_found_by_name_but_not_edited(home, name):
    write_zip(home / "levels" / "job.zip", FILES)
    assert bamf("check", name).exit_code == 0 and "unzip it" in bamf("edit", name).stderr


@pytest.mark.parametrize("replay", [PROOF, "bamf-replay 1\n9 end\n", "notes"])
def test_packing_warns_of_a_proof_that_does_not_win(replay):
    result = bamf("pack", write_folder(Path("job"), {"a.bamf": room("A"), "a.replay": replay}), "-o", "job.zip")
    assert ("does not win" in result.stdout, "warning" in result.stderr) == (replay != PROOF,) * 2


def test_a_name_like_a_drives_is_not_said_to_be_outside():
    result = bamf("check", write_zip(Path("job.zip"), {"a.bamf": room("A"), "A: b.bamf": room("B")}))
    assert "for a drive" in result.stderr and "outside" not in result.stderr
