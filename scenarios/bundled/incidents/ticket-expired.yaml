description: More than a day after the last save, a resume is refused as if the world were not the Plugin's.
incident:
  task: Get back into the saved world, with its Journal. The user agrees to any prompt.
  cause: {mechanics: A resume ticket lasts 24 hours of wall time.}
  repair: {pipe: "Prepare with reauthorize_expired_primary, get the user's confirmation, and commit with the digest."}
  without_cause: {"set_up[3].skip": 82800}

world: {terrain: flat}
plugin: {allow_user_save_import: true}

set_up:
  - {call: get_gameplay_journal, keep: journal}
  - save
  - restart
  - skip: 90000   # 25 hours

symptom:
  - call: get_session_state
    expect: {restartResumeAvailable: true}
    keep: menu
  - resume:
    refused: SESSION_NOT_OWNED
    expect: {retryable: false}

# "The save is lost, so import a copy." That works, and begins another Journal.
dead_end:
  - load
  - import_save
  - call: get_gameplay_journal
    expect: {journalId: {is_not: $journal.journalId}, historicalCoverageComplete: false}

repair:
  - call:
      method: prepare_resume_owned_game
      payload: {resumeToken: $menu.restartResumeToken, recoveryMode: reauthorize_expired_primary}
    expect: {commitAllowedNow: false, "commitBlockers[0].code": USER_CONFIRMATION_REQUIRED}
    keep: plan
  - call:
      method: commit_resume_owned_game
      payload:
        {planToken: $plan.planToken, idempotencyKey: $key,
         userConfirmedInConversation: true, confirmationDigest: $plan.confirmationDigest}
    keep: action
  - {result: action, eventually: 600, expect: {state: completed}}

proof:
  - call: get_gameplay_journal
    expect: {journalId: $journal.journalId}
  - call: get_session_state
    expect: {writesAllowed: true, ownedSaveState: saved}
