description: The Journal's file has lost its last entry, so no resume is accepted. The world and the ticket are sound.
incident:
  task: Get back into the saved world, with its whole Journal.
  cause: {fault: The Journal was cut short. A ticket is bound to the entries that were durable when it was issued.}
  repair: {outside: "Put the exact file back (`ctl disarm lose-journal`). The same ticket then works."}
  without_cause: {"set_up[-1]": null}

world:
  terrain: flat
  player: {inventory: {iron-ingot: 1, iron-ore: 1}}

set_up:
  - craft: {gear: 1}
  # An entry that shows need not be durable. This one is written once the disk works again.
  - fault: {kind: fail-write, file: journal, times: always}
  - craft: {magnet: 1}
  - call: get_gameplay_journal
    expect: {entries: {length: 2}, durableThroughSequence: 1, persistencePending: true}
    keep: journal
  - disarm: fail-write
  - save
  - {restart: {}, keep: menu}
  - fault: {kind: lose-journal, entries: 1}

symptom:
  - resume:
    refused: SESSION_NOT_OWNED
    expect: {retryable: false}

# "The world is lost." Another launch is no help, but the refusals have not spent the ticket.
misreading:
  - restart:
    expect: {restartResumeToken: $menu.restartResumeToken}
  - {resume: default, refused: SESSION_NOT_OWNED}

repair:
  - disarm: lose-journal
  - resume

proof:
  - call: get_gameplay_journal
    expect: {journalId: $journal.journalId, entries: {length: 2}, durableThroughSequence: 2}
  - call: get_session_state
    expect: {writesAllowed: true, ownedSaveState: saved}
