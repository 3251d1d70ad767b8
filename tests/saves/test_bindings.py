"""However the controls are rebound, the bindings stay usable."""

from hypothesis import given
from hypothesis import strategies as st

from bamf.saves.bindings import DEFAULT_BINDINGS, Action, action_of, check_bindings, with_binding, without_binding

CONTROLS = st.sampled_from(["key 99", "button 2", *(each for both in DEFAULT_BINDINGS.values() for each in both)])


@given(st.lists(st.tuples(st.sampled_from(Action), st.integers(0, 1), st.none() | CONTROLS), max_size=40))
def test_no_rebinding_leaves_an_action_without_a_control(changes):
    bindings = DEFAULT_BINDINGS
    for action, slot, control in changes:
        try:
            bindings = (
                with_binding(bindings, action, slot, control) if control else without_binding(bindings, action, slot)
            )
            assert control is None or control in bindings[action]
        except ValueError:
            assert slot == len(bindings[action]) or "key 41" in (control, bindings[action][slot])
        check_bindings(bindings)
        assert all(action_of(bindings, each) == action for action in Action for each in bindings[action])
        assert all(1 <= len(controls) <= 2 for controls in bindings.values())
