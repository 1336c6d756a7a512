# A small client on .NET's own NamedPipeClientStream. Like the real ones, it finds the game, connects and shakes hands
# for each request. In strict mode, reading a member that a reply lacks is an error.
Set-StrictMode -Version Latest
$ErrorActionPreference = 'Stop'

function Find-Bridge {
    $live = @(
        Get-ChildItem (Join-Path $env:LOCALAPPDATA 'Spherewright/runtime/bridge-*.json') |
            ForEach-Object { Get-Content -Raw -LiteralPath $_ | ConvertFrom-Json } |
            Where-Object { Get-Process -Id $_.processId -ErrorAction Ignore | Where-Object ProcessName -EQ DSPGAME }
    )
    if ($live.Count -ne 1) { throw "$($live.Count) games are running" }
    $live[0]
}

function Send-Envelope($Pipe, [hashtable] $Envelope) {
    $Envelope += @{ protocolVersion = 1; requestId = "$(New-Guid)" }
    $body = [Text.Encoding]::UTF8.GetBytes((ConvertTo-Json $Envelope -Depth 16 -Compress))
    $writer, $reader = [IO.BinaryWriter]::new($Pipe), [IO.BinaryReader]::new($Pipe)
    $writer.Write([int] $body.Length)
    $writer.Write($body)
    $reply = [Text.Encoding]::UTF8.GetString($reader.ReadBytes($reader.ReadInt32())) | ConvertFrom-Json
    if ($reply.requestId -ne $Envelope.requestId) { throw "the reply is to $($reply.requestId)" }
    if (-not $reply.success) { throw $reply.error.code }
    $reply.result
}

function Invoke-Bridge([string] $Method, [hashtable] $Payload = @{}, $SessionId = $null, $Bridge = (Find-Bridge)) {
    $pipe = [IO.Pipes.NamedPipeClientStream]::new('.', $Bridge.pipeName, 'InOut')
    try {
        $pipe.Connect(1000)
        $hello = @{
            bridgeInstanceId = $Bridge.bridgeInstanceId; authToken = $Bridge.authToken
            clientName = 'spheresim.PowerShell'; clientVersion = '1'
        }
        $null = Send-Envelope $pipe @{ messageType = 'handshake'; payload = $hello }
        Send-Envelope $pipe @{ messageType = 'request'; method = $Method; sessionId = $SessionId; payload = $Payload }
    }
    finally { $pipe.Dispose() }
}

function Wait-Action([string] $ActionId, [string] $SessionId) {
    foreach ($poll in 1..20) {
        $result = Invoke-Bridge get_action_result @{ actionId = $ActionId } $SessionId
        if ($result.terminal) { return $result }
        Start-Sleep -Milliseconds 250
    }
    throw "action $ActionId is still $($result.state)"
}
