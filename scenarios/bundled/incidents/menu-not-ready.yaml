description: Just after launch, a request times out and a resume is not ready. No world will load by itself.
incident:
  task: Resume the saved game.
  cause: {fault: "The game has only just started, and its main menu is still loading."}
  repair: {pipe: "Prepare again until it is accepted, then commit. Do not launch the game again."}
  without_cause: {set_up: null}

world: {terrain: flat}
session: resumable

set_up:
  - fault: {kind: freeze, seconds: 10}
  - fault: {kind: menu-loading, times: 2}

symptom:
  - call: get_session_state
    refused: REQUEST_TIMEOUT
  - call: get_session_state
    expect: {gameLoaded: false, restartResumeAvailable: true}
    keep: menu
  - resume:
    refused: BRIDGE_NOT_READY
    expect: {retryable: true}

# "Wait for gameLoaded", which never comes. "The ticket is spent": it is the same one.
misreading:
  - wait: 3600
    expect: {gameLoaded: false, restartResumeToken: $menu.restartResumeToken}

repair:
  - {resume: default, refused: BRIDGE_NOT_READY}
  - resume

proof:
  - told: commit_resume_owned_game
  - call: get_session_state
    expect: {gameLoaded: true, ownedSaveState: saved, writesAllowed: true}
