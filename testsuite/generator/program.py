"""Writes the Go program for a plan. Programs always end, and do the same in every run."""

from dataclasses import dataclass
from random import Random

from testsuite.generator.emitter import LEAF_TYPES, PACKAGES, Block, Directives, Emitter, Value
from testsuite.generator.catalogue import CONTAINERS, FLOWS, SCOPES, Family
from testsuite.generator.plan import Plan, Step, Steps

DEEPEST_TYPE = 3
RARE_SHARE = 0.12


@dataclass(frozen=True)
class Program:
    plan: Plan
    entry: str
    # The top-level lines for each of PACKAGES.
    declarations: list[list[str]]
    trips_front_end: bool


class _Writer(Emitter):
    """Each kind of step is a method, which takes the current value and gives the next."""

    def _form(self, family: Family) -> str:
        is_rare = self.random.random() < RARE_SHARE
        return self.random.choice(family.rare if is_rare else family.common)

    def fresh_leaf(self, block: Block) -> Value:
        leaves = list(LEAF_TYPES.values())
        weights = [leaf.shape.weight for leaf in leaves]
        return self.fresh(block, self.random.choices(leaves, weights)[0])

    def _leaf_of(self, block: Block, value: Value) -> Value:
        while value.type.held:
            value = self.unwrap(block, value)
        return value

    def _start_afresh(self, block: Block, value: Value) -> Value:
        if self.random.random() < 0.5:
            self.observe(block, value)
        return self.fresh_leaf(block)

    def _wrap(self, block: Block, value: Value) -> Value:
        if value.type.depth == DEEPEST_TYPE:
            return self.unwrap(block, value)
        shapes = list(CONTAINERS.values())
        shape = self.random.choices(shapes, [shape.weight for shape in shapes])[0]
        if shape.needs_comparable and not value.type.shape.comparable:
            shape = CONTAINERS["variable"]
        container = self.container_type(shape, value.type)
        return Value(self.apply(block, shape.make, container, v=value.name), container)

    def _derive(self, block: Block, value: Value) -> Value:
        choices = [(target, form) for target, forms in value.type.shape.derive.items()
                   for form in forms]
        if not choices:
            return self.unwrap(block, value)
        target, form = self.random.choice(choices)
        name = self.apply(block, [form], value.type, v=value.name)
        return Value(name, LEAF_TYPES.get(target, value.type))

    def _replace(self, block: Block, value: Value) -> Value:
        """Stores into the value, or into something that it holds."""
        target = value
        while target.type.depth > 1 and (not target.type.shape.put or self.random.random() < 0.4):
            target = self.unwrap(block, target)
        if not target.type.held or not target.type.shape.put:
            return self._wrap(block, target)
        older = [other for other in block.values if other.type == target.type.held]
        reuses = older and self.random.random() < 0.3
        item = self.random.choice(older) if reuses else self.fresh(block, target.type.held)
        self.apply(block, target.type.shape.put, target.type, v=target.name, w=item.name)
        return value

    def _touch(self, block: Block, value: Value) -> Value:
        leaf = self._leaf_of(block, value)
        self.apply(block, leaf.type.shape.touch or leaf.type.shape.observe, leaf.type, v=leaf.name)
        block.lines.append(f"_ = {leaf.name}")
        return value

    def _revisit(self, block: Block, value: Value) -> Value:
        self.observe(block, value)
        return self.random.choice(block.values)

    def _note_identity(self, block: Block, first: Value, second: Value) -> None:
        one, other = self._leaf_of(block, first), self._leaf_of(block, second)
        if one.type == other.type and one.type.shape.comparable:
            block.lines.append(f"kit.NoteBool({one.name} == {other.name})")
        elif one.type == other.type and one.type.text.startswith("[]"):
            block.lines.append(f"kit.NoteBool(&{one.name}[0] == &{other.name}[0])")
        else:
            block.lines.append(f"_, _ = {one.name}, {other.name}")

    def _compare(self, block: Block, value: Value) -> Value:
        self._note_identity(block, value, self.random.choice(block.values))
        return value

    def _flow(self, block: Block, value: Value, step: Step) -> Value:
        name = self.expand(block, self._form(FLOWS[step.kind]), value.type, {"v": value.name})
        return Value(name, value.type) if name else value

    def _scope_directives(self, body: Block, taken: Value, given: Value) -> Directives:
        def carry(where: Block, name: str) -> None:
            if taken.type == given.type:
                where.lines.append(f"{name} = {given.name}")
            else:
                self.observe(where, given)

        return {
            "@body": lambda where, _: where.lines.extend(body.lines),
            "@use": lambda where, text: self.observe(where, Value(text, given.type)),
            "@carry": carry,
            "@compare": lambda where, name: self._note_identity(
                where, given, Value(name, given.type)),
        }

    def _scope(self, block: Block, value: Value, step: Step) -> Value:
        random = self.random
        form = self._form(SCOPES[step.kind])
        package = self.callee_package(block)
        is_in_callee = "@body" in form.rpartition("---\n")[0]
        body = Block(package) if is_in_callee else Block(block.package, list(block.values))
        taken = Value(self.new_name("in"), value.type)
        given = self.follow(body, taken, step.inner)
        self.random = random
        names = {"v": value.name, "in": taken.name, "out": given.name, "U": given.type.text}
        name = self.expand(block, form, value.type, names, package=package,
                           directives=self._scope_directives(body, taken, given))
        block.lines.append("kit.Collect()" if random.random() < 0.1 else "kit.Scribble()")
        return Value(name, given.type) if name else value

    def _take(self, block: Block, value: Value, step: Step) -> Value:
        self.random = Random(step.seed)
        if step.kind in SCOPES:
            return self._scope(block, value, step)
        if step.kind in FLOWS:
            return self._flow(block, value, step)
        return {
            "fresh": self._start_afresh, "wrap": self._wrap, "unwrap": self.unwrap,
            "derive": self._derive, "replace": self._replace, "touch": self._touch,
            "revisit": self._revisit, "compare": self._compare,
        }[step.kind](block, value)

    def follow(self, block: Block, value: Value, steps: Steps) -> Value:
        for step in steps:
            if value not in block.values:
                block.values.append(value)
            if step.kind == "fresh":
                block.lines.append(f"_ = {value.name}")
            value = self._take(block, value, step)
        return value


def write_program(plan: Plan, number: int) -> Program:
    """NUMBER keeps the program's names apart from those of others in its batch."""
    writer = _Writer(f"_{number}", plan.package_count)
    writer.random = Random(plan.seed)
    block = Block(len(PACKAGES) - 1)
    first = writer.fresh_leaf(block)
    last = writer.follow(block, first, plan.steps)
    writer.random = Random(plan.seed)
    writer.observe(block, last)
    for older in block.values:
        if writer.random.random() < 0.15:
            writer.observe(block, older)
    entry = f"program{number}"
    writer.declarations[-1] += [f"func {entry}() {{", *block.lines, "}"]
    return Program(plan, entry, writer.declarations, writer.trips_front_end)
