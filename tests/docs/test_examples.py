"""The models, plans, questions and Python in the pages work as shown."""

import json
import re

import yaml

from agent.compiler.compile import check_plan
from agent.demo import DEMO_MODEL
from agent.intent import Understood
from agent.plan import Named, Plan, Relative
from agent.semantic.check.static import check_alone
from agent.semantic.load import parse_model, read_folder
from agent.understand import grammar
from tests.docs.pages import each_page
from tests.talk import Talk

ASKED = ("Ask", "Or", "中文")  # the headings of columns that hold questions about the demo company


def models(page):
    """The other YAML is a file of questions, or another tool's configuration. test_commands.py runs those."""
    return [text for text in page.blocks("yaml") if not re.search(r"^- |^(repos|jobs):", text, re.MULTILINE)]


def beneath(example, files):
    """The files of a model, without what the example defines anew."""
    own = yaml.load(example, yaml.CBaseLoader)

    def without_own(text):
        sections = yaml.load(text, yaml.CSafeLoader)
        for name, section in sections.items():
            if isinstance(section, dict):
                sections[name] = {key: value for key, value in section.items() if key not in own.get(name, ())}
        return yaml.dump(sections, Dumper=yaml.CSafeDumper, sort_keys=False)

    return {name: without_own(text) for name, text in files.items()}


@each_page(models)
def test_models_load(page):
    """One with no tables adds to the page's last whole model, or else to the demo's."""
    base = read_folder(DEMO_MODEL)
    for example in models(page):
        sections = yaml.load(example, yaml.CBaseLoader)
        if "tables" in sections:
            files = base = {"whole.yaml": example}
        else:
            files = beneath(example, base) | {"example.yaml": example}
        model = parse_model(files)
        assert [problem for problem in check_alone(model, str) if not problem.warning] == []
        for name in sections.get("metrics", ()):
            check_plan(Plan(measures=(Named(metric=name),), period=Relative(unit="month", ago=1)), model)


def plans(page):
    starts = (found.end() for found in re.finditer(r'"plan": *(?={)', page.text))
    return [json.JSONDecoder().raw_decode(page.text, start)[0] for start in starts]


@each_page(plans)
async def test_plans_run(page, talk):
    for plan in plans(page):
        assert (await talk.run(**plan)).answer.result.rows


def phrases(page, *headings):
    return [phrase for heading, cell in page.cells() if heading in headings and cell for phrase in cell.split(" · ")]


async def outcomes(app, threads):
    """The exchange over the last message of each thread. An arrow parts its messages."""
    found = {}
    for thread in threads:
        talk = Talk(app)
        for message in thread.split(" → "):
            found[thread] = await talk.say(message)
    return found


@each_page(lambda page: phrases(page, *ASKED))
async def test_questions_are_answered(page, demo_app):
    found = await outcomes(demo_app, phrases(page, *ASKED))
    assert {thread: it.reply.headline for thread, it in found.items() if it.answer.status != "answered"} == {}


@each_page(lambda page: phrases(page, "You write"))
async def test_periods_are_read(page, talk):
    context = (await talk.say("help")).response.scope.context
    periods = [period for cell in phrases(page, "You write") for period in re.split("[,;] ", cell)]
    assert [it for it in periods if not isinstance(grammar.read(f"GMV {it}", context), Understood)] == []


@each_page(lambda page: phrases(page, "Say"))
async def test_orders_are_read(page, demo_app):
    """Here they go no further, as nothing can be delivered."""
    found = await outcomes(demo_app, phrases(page, "Say"))
    assert {order: it.reply.headline for order, it in found.items() if it.answer.route != "command"} == {}


@each_page(lambda page: page.blocks("python"))
def test_python_runs(page):
    for example in page.blocks("python"):
        exec(example, {})
