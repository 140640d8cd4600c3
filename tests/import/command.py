#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""The importer's command line: files as people save them, and files that are at fault."""
import contextlib
import io
import os
import re
import sys
import tempfile
import time
import traceback
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "freestanding/tools"))
BUS, CHIP = ((HERE / name).read_text("utf-8") for name in ("bus.dbc", "chip.svd"))
MESSAGE = 'BO_ 1 One: 2 Node\n SG_ A : 0|8@1+ (0.5,0) [0|0] "" Other\n'
OLD = "the old header"


def run(name, content, *options):
    """The status, the header and standard error. The tool runs in this process, for speed."""
    from keymix_import.command import main

    if content is not None:
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    Path("out.h").write_text(OLD)
    sys.argv = ["keymix-import", name, "--prefix", "x", "-o", "out.h", *options]
    with contextlib.redirect_stderr(io.StringIO()) as errors:
        status = main()
    return status, Path("out.h").read_text("utf-8"), errors.getvalue()


def header(name, content, *options):
    status, text, errors = run(name, content, *options)
    assert (status, errors) == (0, ""), errors
    return text


def refused(reason, name, content, *options):
    start = time.process_time()
    status, text, errors = run(name, content, *options)
    assert (status, text) == (1, OLD) and reason in errors, errors
    assert time.process_time() - start < 5
    return errors


def needs_skip(reason, name, content):
    """The run fails with the reason, and passes with the options that it suggests."""
    skips = re.findall(r"\(--skip (\S+) ", refused(reason, name, content))
    return header(name, content, *(f"--skip={skip}" for skip in skips))


def declared(text):
    return re.findall(r"^KEYMIX_(?:LAYOUT|REGISTER)\(x_(\w+)", text, re.M)


def device(registers):
    return ("<device><peripherals><peripheral><name>P</name><baseAddress>0</baseAddress>"
            f"<registers>{registers}</registers></peripheral></peripherals></device>")


def register(inside="", name="R", base="", tag="register"):
    derived = f' derivedFrom="{base}"' if base else ""
    return f"<{tag}{derived}><name>{name}</name><addressOffset>0</addressOffset>{inside}</{tag}>"


def field(inside, name="F"):
    return f"<fields><field><name>{name}</name>{inside}</field></fields>"


def dim(count):
    return f"<dim>{count}</dim><dimIncrement>4</dimIncrement>"


def test_encodings_and_line_ends_give_the_same_header():
    for name, text in ("a.dbc", BUS), ("a.svd", CHIP):
        clean = header(name, text)
        for encoding in "utf-8-sig", "cp1252", "utf-16":
            assert header(name, text.replace("\n", "\r\n").encode(encoding)) == clean


def test_a_dbc_file_typed_by_hand_gives_the_same_header():
    clean = header("a.dbc", BUS)
    for old, new in [(" ", "\t"), (" ", "  "), (";\n", "\n"), ("|", " | "), (",0)", " , 0 )"),
                     (": 8 ", " :8 "), (' 1 "1st', '\n 1 "1st'), ("Page M", "Page m"),
                     (" Dash\n SG_", " Dash // remark\n// remark\n SG_"), ("CM_ BO_", "CM_")]:
        assert old in BUS and header("a.dbc", BUS.replace(old, new)) == clean, new


def test_a_message_may_be_described_before_it_is_declared():
    described = 'VAL_ 1 A 0 "Off";\nCM_ BO_ 1 "Text";\n'
    assert header("a.dbc", described + MESSAGE) == header("a.dbc", MESSAGE + described)


def test_comments_and_units_reach_the_header():
    text = header("a.dbc", BUS)
    for words in ("A bus for the tests", "Shows it all", "runs, and for a second", "°C",
                  'Für 5 Gänge – "R"', "250 km/h", "SPN 190"):
        assert words in text, words
    assert "Up to 3 µs" in header("a.svd", CHIP)


def test_only_picks_messages_nodes_and_peripherals():
    assert declared(header("a.dbc", BUS, "--only", "eec?,NAMES")) == ["names", "eec1"]
    assert declared(header("a.dbc", BUS, "--only=engine")) == ["engine_data", "names", "eec1"]
    text = header("a.svd", CHIP, "--only", "uart1")
    assert {name.split("_")[0] for name in declared(text)} == {"uart0"} and "X_UART1_BASE" in text
    refused("--only usart matches nothing", "a.svd", CHIP, "--only=dma", "--only=usart")
    refused("or a peripheral, such as One", "a.dbc", MESSAGE, "--only=one.a")


def test_only_changes_no_name_and_passes_over_other_faults():
    text = MESSAGE + MESSAGE.replace("1 One", "2 ONE").replace("Node", "Second")
    assert declared(header("a.dbc", text.replace("0|8", "9|8", 1), "--only=second")) == ["one_2"]


def test_a_signal_that_cannot_be_imported_is_named():
    for line, reason in [
            ("B : 9|8@1+ (1,0)", "One.B: 9|8 does not lie within"),
            ("B : 8|8@0+ (1,0)", "One.B: 8|8 does not lie within"),
            ("B : 8|0@1+ (1,0)", "One.B: 8|0"), ("B : 8|8@1+ (0,0)", "the factor is 0"),
            ("B : 8|8@2+ (1,0)", "the @ must"), ("B : 8|8@1+ (1e999,0)", "One.B"),
            ("B : 8|8@1+ (0,5,0)", "One.B: line 3"), ("B : 8|8@1+ (1;0)", "cannot read this"),
            ("B m1 : 8|8@1+ (1,0)", "has no multiplexers")]:
        text = needs_skip(reason, "a.dbc", f'{MESSAGE} SG_ {line} [0|0] "" Node\n')
        assert ", a, 0, 8" in text and ", b," not in text


def test_a_line_that_canmatrix_skips_is_named():
    for line, reason in [
            ("sg_ B : 8|8@1+", "line:3: this is no statement"),
            ('VAL_ 1 A x "y";', "line:3: canmatrix cannot"), ('VAL_ 1 A 0 "y" 1;', "line:3"),
            ("CM_ SG_ 1 A unquoted;", "line:3"), ('CM_ BO_ 1 "open;\nBO_ 2 Two: 1 N', "quote"),
            ('CM_ BO_ 1 "a"; VAL_ 1 A 0 "b";', "two statements share a line"),
            ('BO_ 2 Two: 1 N SG_ B : 0|8@1+ (1,0) [0|0] "" N', "two statements share a line"),
            ("SIG_VALTYPE_ 1 B : 1;", "no such signal"), ("SIG_VALTYPE_ 1 A : 1;", "float of 8"),
            ("SG_MUL_VAL_ 1 A A 0-1;", "depends on this signal"),
            ("SG_MUL_VAL_ 1 A B 0-1;", "multiplexer B is not in the message"),
            ('BA_ "GenMsgCycleTime" BO_ 1;', "line:3"), ("BO_ 2 Two: 5000 Node", "4096 bytes"),
            ('BA_ "GenMsgCycleTime" BO_ 1 soon;', "line:3: this is no number"),
            ('BA_DEF_ BO_ "VFrameFormat" ENUM "A";\nBA_ "VFrameFormat" BO_ 1 1;', "no format")]:
        needs_skip(reason, "a.dbc", f"{MESSAGE}{line}\n")


def test_the_signals_of_an_unreadable_message_go_to_no_other():
    for message in "BO_ 2 Two: x Node", "BO_ 1073741826 Two: 2 Node":
        text = needs_skip("Two", "a.dbc", f'{MESSAGE}{message}\n SG_ B : 8|8@1+ (1,0) [0|0] "" N\n')
        assert declared(text) == ["one"] and ", b," not in text


def test_what_loses_no_bits_is_a_warning():
    for text, reason in [(MESSAGE + 'CM_ SG_ 2 A "stale";', "the file has no such message"),
                         (MESSAGE + 'VAL_ 1 B 0 "stale";', "the file has no such signal"),
                         (MESSAGE + "BO_ 1 Two: 0", "Two has the same identifier"),
                         (MESSAGE.replace("[0|0]", "[9|1]"), "the range is not checked"),
                         (MESSAGE.replace(": 2", ": 8").replace("0|8", "0|64"), "no _decode_")]:
        status, output, errors = run("a.dbc", text)
        assert status == 0 and declared(output) == ["one"] and reason in errors, errors


def test_kcd_sym_and_arxml_give_the_layout_that_dbc_gives():
    text = MESSAGE + ' SG_ B : 15|5@0- (1,0) [-16|15] "" Other\n'
    wanted = re.findall(r"KEYMIX_(?:INTEL|MOTOROLA).*", header("a.dbc", text))
    import canmatrix.formats

    for kind in "kcd", "sym", "arxml":
        matrix = canmatrix.formats.loads_flat("BU_: Node Other\n" + text.replace("[0|0]", "[0|9]"),
                                              "dbc")
        output = io.BytesIO()
        canmatrix.formats.dump(matrix if kind == "sym" else {"bus": matrix}, output, kind,
                               arVersion="4.1.0")
        got = header(f"a.{kind}", output.getvalue())
        assert len(wanted) == 2 and all(line in got for line in wanted), got
        assert "a, 10, 5, 0, 0, " in got, got


def test_what_canmatrix_hides_in_kcd_and_sym_is_named():
    needs_skip("Sig=B 8", "a.sym", "{SEND}\n[One]\nID=001h\nLen=2\nVar=A unsigned 0,8\nSig=B 8\n")
    needs_skip("cannot read this", "a.sym", "{SEND}\n[One]\nID=001h\nDLC=2\nVar=A odd 0,8\n")
    needs_skip("One.N: canmatrix passes over it", "a.kcd",
               '<NetworkDefinition xmlns="urn:kcd"><Bus name="b"><Message name="One" id="0x1">'
               '<Multiplex name="M" offset="0"/><Multiplex name="N" offset="1"/>'
               "</Message></Bus></NetworkDefinition>")


def test_a_register_that_cannot_be_imported_is_named():
    for text, reason in [
            (register("<size>128</size>"), "P.R: it has 128 bits"),
            (register("<addressOffset>4</addressOffset>"), "its addressOffset is both 0 and 4"),
            (register("<size>wide</size>"), "'wide', is no number"),
            (register(field("<bitRange>[32:31]</bitRange>")), "P.R.F: it ends at bit 32"),
            (register(field("<bitRange>[1:2]</bitRange>")), "highest bit is below"),
            (register(field("")), "no bitOffset"), (register(base="Q"), "derives from Q"),
            (register(field("<lsb>0</lsb><msb>0</msb><access>ro</access>")), "'ro'"),
            (register(field(dim(9) + "<bitRange>[0:0]</bitRange>", "F%s")), "ends at bit 32"),
            (register(dim(2) + "<dimIndex>A,B,C</dimIndex>", "R%s"), "dimIndex"),
            (register(base="S") + register(name="S", base="R"), "circle")]:
        assert declared(needs_skip(reason, "a.svd", device(register(name="OK") + text))) == ["p_ok"]


def test_the_files_own_names_win_over_made_up_ones():
    value = ("<bitRange>[0:0]</bitRange><enumeratedValues><enumeratedValue><name>OFFSET</name>"
             "<value>1</value></enumeratedValue></enumeratedValues>")
    text = header("a.svd", device(register(dim(2), "R%s") + register(field(value))
                                  + register(name="R_F")))
    assert declared(text) == ["p_r_2", "p_r", "p_r_f"] and "X_P_R_F_OFFSET 0x0" in text


def test_past_a_limit_it_refuses_quickly():
    with open("large.svd", "wb") as file:
        file.truncate((64 << 20) + 1)
    refused("over the limit of 64 MiB", "large.svd", None)
    refused("the limit is 65536", "a.svd", device(register(dim(1 << 32), "R%s")))
    refused("the limit is 65536", "a.svd", device(
        register(dim(300) + register(dim(300), "R%s"), "C%s", tag="cluster")))
    refused("over 1000000 elements", "a.svd", device(register(dim(65536), "R%s") * 20))
    refused("nested over 32", "a.svd", device(
        register(register(name="D", base="P.C", tag="cluster"), "C", tag="cluster")))
    refused("XML entity", "a.svd", '<!DOCTYPE d [<!ENTITY e "e">]>' + device(""))


def test_a_wrong_file_is_refused():
    refused("must end in", "a.txt", BUS)
    refused("no messages", "a.dbc", "")
    refused("no statement", "a.dbc", CHIP)
    refused("not well-formed", "a.svd", CHIP[:-20])
    refused("no SVD file", "a.svd", "<html/>")
    refused("No such file", "missing.dbc", None)
    refused("cannot write", "a.dbc", BUS, "-o", "missing/out.h")
    refused("would overwrite", "a.dbc", BUS, "-o", "./a.dbc")
    assert Path("a.dbc").read_text("utf-8") == BUS and not list(Path().glob(".*"))


def main():
    tests = {name[5:]: test for name, test in globals().items() if name.startswith("test_")}
    print(f"1..{len(tests)}")
    for name, test in tests.items():
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            try:
                test()
                print("ok -", name.replace("_", " "))
            except Exception:
                print(re.sub("(?m)^", "# ", traceback.format_exc()))
                print("not ok -", name.replace("_", " "))
            os.chdir(HERE)


main()
