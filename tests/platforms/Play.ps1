# Plays the workshop world through Bridge.ps1, and prints what it saw as JSON. SPHERESIM is the command, as a JSON list.
. $PSScriptRoot/Bridge.ps1

function Get-Failure([scriptblock] $Call) {
    try { $null = & $Call; 'none' }
    catch { $cause = $_.Exception.GetBaseException(); "$($cause.GetType().Name): $($cause.Message)" }
}

$seen = @{ session = Invoke-Bridge get_session_state }
$session, $here = $seen.session.sessionId, @{ planetId = $seen.session.localPlanetId }
$seen.recipes = (Invoke-Bridge get_recipe_catalog $here $session).recipes
$seen.before = Invoke-Bridge get_player_state $here $session
Start-Sleep -Milliseconds 200
$seen.later = Invoke-Bridge get_session_state

$gears = @{ recipeId = 5; count = 30; expectedPlayerStateHash = $seen.before.stateHash }
$plan = Invoke-Bridge prepare_handcraft ($here + $gears) $session
if (-not ($plan.prepared -and $plan.commitAllowedNow)) { throw "blocked by $($plan.commitBlockers.code)" }
$commit = $here + @{ sessionId = $session; planToken = $plan.planToken; idempotencyKey = "$(New-Guid)" }
$seen.commit = Invoke-Bridge commit_handcraft $commit $session
$seen.outcome = Wait-Action $seen.commit.actionId $session
$seen.after = Invoke-Bridge get_player_state $here $session

$old = Find-Bridge
$impostor = $old.PSObject.Copy()
$impostor.authToken = 'wrong'
$seen.wrongToken = Get-Failure { Invoke-Bridge get_bridge_status -Bridge $impostor }
$seen.wrongMethod = Get-Failure { Invoke-Bridge get_nothing }

$program, $arguments = ConvertFrom-Json $env:SPHERESIM
$null = & $program @arguments ctl restart
$new = Find-Bridge
$seen.changed = @('processId', 'pipeName', 'bridgeInstanceId', 'authToken' | Where-Object { $old.$_ -cne $new.$_ })
$seen.oldPipe = Get-Failure { Invoke-Bridge get_bridge_status -Bridge $old }
$seen.menu = Invoke-Bridge get_session_state

ConvertTo-Json $seen -Depth 16
