import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blokus import records, rules
from blokus.records import dump_tree, load_tree, read_trees, tree_of, write_tree
from blokus.records.tree import (
    MAX_COMMENT_LENGTH,
    MAX_DEPTH,
    MAX_NODES,
    MAX_TEXT_LENGTH,
    ROOT,
    Mark,
    Node,
    Piece,
    Tree,
)
from gameportal.core.decoding import decode, tidy
from gameportal.core.records import RecordError
from gameportal.core.text import UserError
from tests.support.damage import calls_made, check_sentence, damaged
from tests.support.games import random_game

DUO = "(;GM[Blokus Duo]"
AWKWARD = [*"[]\\():; \n\t\u00a0\u2028能é🎲", "\\\n", "\r\n", "\0", ")(;CA[big5", '{"', ";B[a1]"]
COMMENTS = st.lists(st.sampled_from(AWKWARD) | st.characters(), max_size=12).map("".join)
STUDY = (
    DUO + "CA[UTF-8]PB[Ana]XX[a\\:b][\\]]C[Start]\n;B[e10]TE[2]\n"
    "(;W[j5]BM[1]C[Too\nsmall \\\\]\n;AE[e10]AB[a1,a2]PL[W]\n;W[i6,i7]IT[]\n)"
    "(;W[j5,k5]DO[]LB[a1:x]\n))\n"
)


def one(text):
    (tree,) = read_trees(text)
    return tree


def play(tree, *moves, start=ROOT):
    for move in moves:
        start = tree.add_move(start, rules.parse(move)).id
    return start


def main_line(tree):
    return [node.move.squares for node in tree.main_line() if node.move]


def content(tree):
    """Everything but the ids, which a file does not hold."""
    kept = ("removed", "added", "turn", "move", "comment", "mark", "other")
    return [(len(node.children), *(getattr(node, name) for name in kept)) for node in tree.walk()]


def random_tree(rng, comments):
    tree, at = Tree(), ROOT
    for _ in range(rng.choice([3, 20, 80])):
        at = rng.choice([at] * 5 + [rng.choice(list(tree.nodes))])
        state, chance = tree.state_at(at), rng.random()
        if chance < 0.05 and at != ROOT:
            at, deleted = tree.node(at).parent, at
            tree.delete(deleted)
        elif chance < 0.15:
            tree.promote(at)
        elif chance < 0.22 and state.placed and state.turn is not None:
            added = Piece(state.turn, rules.notate(rng.choice(rules.legal(state))))
            gone = rng.choice(state.placed)[1]
            removed = () if gone.piece == added.placement.piece else (rules.notate(gone),)
            node = Node(removed=removed, added=(added,), turn=rng.randrange(2))
            node.other["ZZ"] = ["a\\]", "\\:"]
            at = tree.attach(at, node).id
        elif state.turn is not None:
            at = tree.add_move(at, rng.choice(rules.legal(state))).id
            tree.set_mark(at, rng.choice([None, *Mark]))
    for comment in comments:
        tree.set_comment(rng.choice(list(tree.nodes)), comment)
    return tree


@settings(max_examples=60, derandomize=True, deadline=None)
@given(seed=st.integers(0, 9999), comments=st.lists(COMMENTS, max_size=8))
@pytest.mark.full
def test_a_random_tree_comes_back_unchanged_from_a_file_and_from_storage(seed, comments):
    tree = random_tree(Random(seed), comments)
    text = write_tree(tree)
    for decoded in decode(text.encode()), tidy(text):
        assert content(one(decoded)) == content(tree)
    assert load_tree(json.loads(json.dumps(dump_tree(tree), sort_keys=True))) == tree


def test_everything_in_a_file_is_understood_or_kept():
    tree = one(STUDY)
    root, first, second, setup, last, side = tree.walk()
    assert (root.comment, root.other) == ("Start", {"PB": ["Ana"], "XX": ["a\\:b", "\\]"]})
    assert [node.mark for node in (first, second, last, side)] == [
        *(Mark.VERY_GOOD, Mark.BAD, Mark.INTERESTING, Mark.DOUBTFUL)
    ]
    assert (second.comment, first.children) == ("Too\nsmall \\", [second.id, side.id])
    position = {"placed": [[1, "j5"], [0, "a1,a2"]], "turn": 1}
    assert tree.state_at(setup.id) == rules.start(position)
    assert write_tree(tree) == STUDY


@pytest.mark.parametrize("text", [DUO + ";1[e10];2[j5][k5])", "55a0/aab6"])
def test_old_formats_and_codes(text):
    assert main_line(one(text)) == list(records.read(text)[0].actions)
    assert len(main_line(one(text))) == 2


def test_a_whole_game_has_the_states_of_its_record():
    record, history = random_game(rules, 4)
    tree = tree_of(record)
    assert [tree.state_at(node.id) for node in tree.main_line()] == history
    assert records.read(write_tree(tree)) == [record]


def test_a_tree_from_j5_is_written_upside_down_for_pentobi():
    tree = Tree()
    play(tree, "j5,k5", "e10")
    assert "GPTURN[180]\n;B[d10,e10]\n;W[j5]" in write_tree(tree)


@pytest.mark.parametrize("rest", ["\n;B[j5]TR[j5]", "GPTURN[180]\n;B[e10]TR[e10]"])
def test_a_drawing_stays_on_its_square(rest):
    text = f"{DUO}CA[UTF-8]{rest}\n)\n"
    assert (main_line(one(text)), write_tree(one(text))) == (["j5"], text)


@pytest.mark.parametrize(
    ("read", "written"),
    [
        ("AB[e10];W[j5]", "AB[e10]PL[W];W[j5]"),
        (";B[e10]W[j5]", ";B[e10];W[j5]"),
        (";B[e10];AE[e10]AB[a1]PL[B];B[b2,b3]", ";B[e10];AE[e10];AB[a1]PL[B];B[b2,b3]"),
        (";B[e10];B[]C[x]", ";B[e10];C[x]"),
        (";B[e10];B[];W[j5]", ";B[e10];W[j5]"),
        (";B[e10]BM[2]TE[1]", ";B[e10]TE[1]BM[2]"),
    ],
)
def test_what_is_written_in_the_form_that_pentobi_needs(read, written):
    text = write_tree(one(f"{DUO}{read})"))
    assert text.replace("\n", "") == f"{DUO}CA[UTF-8]{written})"
    assert write_tree(one(text)) == text


def test_a_move_is_added_once_and_ids_are_never_reused():
    tree = Tree()
    first, side = play(tree, "e10", "j5"), play(tree, "e10", "j5,k5", "f8,f9")
    assert (play(tree, "e10", "j5"), len(tree.nodes)) == (first, 5)
    tree.delete(tree.node(side).parent)
    tree = load_tree(dump_tree(tree))
    assert list(tree.nodes) == [ROOT, 1, first]
    assert play(tree, "e10", "j5,k5") > side


def test_promotion_by_one_fork_or_to_the_main_line():
    tree = Tree()
    for line in ["e10"], ["j5", "e10"], ["j5", "e9,e10"]:
        last = play(tree, *line)
    copy = load_tree(dump_tree(tree))
    tree.promote(last)
    assert main_line(tree) == ["e10"]
    tree.promote(last)
    copy.promote(last, to_main_line=True)
    assert main_line(tree) == ["j5", "e9,e10"]
    assert copy == tree


def test_a_new_mark_replaces_every_old_one():
    tree = one(DUO + ";B[e10]BM[2]TE[1])")
    tree.set_mark(1, Mark.DOUBTFUL)
    assert ";B[e10]DO[]\n" in write_tree(tree)


@pytest.mark.parametrize(
    ("edit", "code"),
    [
        (lambda tree: play(tree, "a1"), "start"),
        (lambda tree: play(tree, "e10", start=99), "no_such_node"),
        (lambda tree: tree.delete(ROOT), "root_node"),
        (lambda tree: tree.set_mark(ROOT, Mark.GOOD), "not_a_move"),
        (lambda tree: tree.set_comment(ROOT, "x" * (MAX_COMMENT_LENGTH + 1)), "long_comment"),
    ],
)
def test_a_refused_edit_changes_nothing(edit, code):
    tree = one(STUDY)
    with pytest.raises(UserError) as refusal:
        edit(tree)
    assert (refusal.value.code, tree) == (code, one(STUDY))


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        (";B[e10](;W[j5])\n(;W[a1])", r"Line 2: Move 2 \(a1\): A first piece must cover"),
        (";B[e10](;W[j5])(;B[f8,f9])", "It is orange’s turn"),
        (";B[]", "may not pass"),
        (";B[e10];AW[e10]", "Set-up piece e10: It overlaps"),
        ("PL[x]", "must be B or W"),
        (";" * MAX_DEPTH, "A line of a study can hold at most 200"),
        ("(;)" * MAX_NODES, "at most 5000 positions"),
        (f"C[{'x' * (MAX_COMMENT_LENGTH + 1)}]", "at most 10000 characters"),
        (f"XX[{'x' * MAX_TEXT_LENGTH}]", "at most 150000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_the_place_and_the_cause(rest, message):
    with pytest.raises(RecordError, match=message):
        read_trees(f"{DUO}{rest})")


def test_the_largest_tree_refuses_more_and_still_comes_back_from_its_file():
    tree = one(DUO + "(;B[e8,d9,e9,f9,e10]TE[1])" * (MAX_NODES - 1) + ")")
    for node_id in range(MAX_TEXT_LENGTH // MAX_COMMENT_LENGTH):
        tree.set_comment(node_id, "🎲" * MAX_COMMENT_LENGTH)
    with pytest.raises(RecordError, match="5000 positions"):
        play(tree, "e10")
    with pytest.raises(RecordError, match="150000 characters"):
        tree.set_comment(99, "x")
    assert one(decode(write_tree(tree).encode())) == tree


def test_the_deepest_tree_refuses_more_and_still_comes_back_from_its_file():
    tree = one(DUO + "(;)(;" * (MAX_DEPTH - 1) + ")" * MAX_DEPTH)
    with pytest.raises(RecordError, match="A line of a study"):
        play(tree, "e10", start=max(tree.nodes))
    assert one(write_tree(tree)) == tree


def test_reading_is_linear_and_one_edit_replays_only_its_own_line(monkeypatch):
    small, large = (DUO + "(;AB[a1];;W[j5])" * count + ")" for count in (100, 400))
    data = dump_tree(one(large))
    assert calls_made(read_trees, large) <= 4 * calls_made(read_trees, small)
    applied, apply = [], rules.apply
    monkeypatch.setattr(rules, "apply", lambda *step: applied.append(step) or apply(*step))
    play(load_tree(data), "b2,b3", start=3)
    assert len(applied) == 2


def test_a_damaged_study_gives_a_tree_that_keeps_or_a_clear_error():
    read = 0
    for data in damaged(STUDY.encode(), 1500):
        try:
            tree = read_trees(decode(data))[0]
        except RecordError as error:
            check_sentence(error.text)
            continue
        read += 1
        assert content(one(decode(write_tree(tree).encode()))) == content(tree)
    assert 50 < read < 1400
