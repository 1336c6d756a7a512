"""Ways back into a world, each as one call that returns when it is done. The player agrees to every prompt."""

from bridge_fake.protocol import methods as m
from bridge_fake.protocol import types as t
from bridge_fake.protocol.vocabulary import OwnedWorldResumeMode
from scenarios.player.routine import Routine


def resume(
    routine: Routine, mode: str = OwnedWorldResumeMode.DEFAULT, tick: int | None = None
) -> t.ActionResultSnapshot:
    """From the main menu, with the ticket that it shows. `tick` is the exact one of LastExit or the autosave."""
    plan = routine.call(
        m.PREPARE_RESUME_OWNED_GAME,
        resume_token=routine.session().restart_resume_token or "",
        recovery_mode=mode,
        user_confirmed_in_conversation=mode == OwnedWorldResumeMode.VERIFIED_NEWER_LASTEXIT,
        minimum_recovery_game_tick=tick,
        expected_recovery_game_tick=tick,
    )
    started = routine.call(
        m.COMMIT_RESUME_OWNED_GAME,
        plan_token=plan.plan_token,
        idempotency_key=routine.new_key(),
        user_confirmed_in_conversation=plan.user_confirmation_required,
        confirmation_digest=plan.confirmation_digest,
    )
    return routine.outcome(started.action_id)


def import_save(routine: Routine) -> t.ActionResultSnapshot:
    """Has the Plugin own a copy of the world that is loaded."""
    plan = routine.call(m.PREPARE_IMPORT_CURRENT_GAME, expected_revision=routine.session().revision)
    done = routine.call(
        m.COMMIT_IMPORT_CURRENT_GAME,
        plan_token=plan.plan_token,
        idempotency_key=routine.new_key(),
        user_confirmed_in_conversation=True,
        acknowledge_original_save_remains_unchanged=True,
        acknowledge_journal_starts_at_import=True,
    )
    return routine.outcome(done.action_id)


def reconcile(routine: Routine) -> t.ActionResultSnapshot:
    """Lifts the quarantine that a build caused, and returns that build's result."""
    state = routine.session()
    plan = routine.prepare(
        m.PREPARE_QUARANTINE_RECONCILIATION,
        action_id=state.write_quarantine_action_id or "",
        expected_revision=state.revision,
    )
    done = routine.call(
        m.COMMIT_QUARANTINE_RECONCILIATION, plan_token=plan.plan_token, idempotency_key=routine.new_key()
    )
    return routine.outcome(done.action_id)
