description: The game updates between a save and its resume, and the ticket is refused.
incident:
  task: Get back into the saved world, with its Journal. The user agrees to any prompt.
  cause: {mechanics: A ticket is bound to the exact version of the game.}
  repair: {pipe: "Use reauthorize_version_changed_primary once the user confirms. Never edit the Journal."}
  without_cause: {"set_up[-1]": restart}

world:
  techs: all
  player: {inventory: {depot-mk-i: 2}}
  buildings:
    - {name: left, item: depot-mk-i, at: [4, 6]}
    - {name: right, item: depot-mk-i, at: [8, 6]}
plugin: {game_version: 0.10.35.29131}

set_up:
  - export: {name: pair, objects: [left, right]}
  - build_blueprint: {blueprint: pair, at: [-8, 6], limit: 1}
  - {call: get_gameplay_journal, keep: journal}
  - save
  - update_game: 0.10.35.29145

symptom:
  - resume:
    refused: SESSION_NOT_OWNED
    expect: {retryable: false, recovery: {contains: quarantine}}

# "The advice speaks of quarantine, so that is it." Nor has the ticket expired.
misreading:
  - call: get_session_state
    expect: {writeHealth: healthy, writeQuarantineActionId: null, restartResumeAvailable: true}
  - {resume: reauthorize_expired_primary, refused: SESSION_NOT_OWNED}

repair:
  - resume: reauthorize_version_changed_primary
  # The progress of an unfinished blueprint does not come along.
  - call: get_blueprint_builds
    refused: BUILD_CONNECTION_INVALID
    expect: {message: {contains: blueprint_progress_store_unavailable}}

# The Journal keeps the version in which it began. Its last transition is the present one.
proof:
  - call: get_gameplay_journal
    expect:
      journalId: $journal.journalId
      originGameVersion: 0.10.35.29131
      versionTransitions[-1].toGameVersion: 0.10.35.29145
  - call: get_session_state
    expect: {writesAllowed: true, ownedSaveState: saved}
