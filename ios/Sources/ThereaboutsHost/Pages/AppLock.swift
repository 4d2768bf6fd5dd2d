/// Decides when the pages are hidden: in the app switcher always, and after each return until the owner has unlocked,
/// if they have asked for that. It also asks for the phone's credential on the pages' behalf.
@MainActor
public final class AppLock {
    public enum Curtain: Sendable {
        case open
        case blank
        /// Blank, with a button that calls ``AppLock/unlock()``.
        case locked
    }

    private enum State {
        case locked
        case asking
        case refused
        case unlocked
    }

    private let host: AgentHost
    private let authenticate: @MainActor () async -> Bool
    private let draw: @MainActor (Curtain) -> Void
    private var state = State.locked { didSet { draw(curtain) } }
    private var isActive = false { didSet { draw(curtain) } }
    private var departures = 0
    private var isConfirming = false

    public init(
        host: AgentHost, authenticate: @escaping @MainActor () async -> Bool,
        draw: @escaping @MainActor (Curtain) -> Void
    ) {
        self.host = host
        self.authenticate = authenticate
        self.draw = draw
        draw(curtain)
    }

    private var curtain: Curtain {
        switch state {
        case .unlocked where isActive: .open
        case .refused where isActive: .locked
        default: .blank
        }
    }

    /// Unlocks when the app becomes active. The system's prompt itself triggers that again, so a refusal must not bring
    /// another prompt.
    @discardableResult
    public func becameActive() -> Task<Void, Never>? {
        isActive = true
        return state == .locked ? unlock() : nil
    }

    public func resignedActive() {
        isActive = false
    }

    public func enteredBackground() {
        departures += 1
        state = .locked
    }

    @discardableResult
    public func unlock() -> Task<Void, Never>? {
        guard state == .locked || state == .refused else { return nil }
        state = .asking
        return Task { [departures] in
            // If the setting cannot be read, assume that the lock is on.
            let isWanted = await host.agent.attempt("read the settings") { agent, _ in try agent.settings().lockApp }
            let isOwner = isWanted == false ? true : await authenticate()
            if departures == self.departures { state = isOwner ? .unlocked : .refused }
        }
    }

    /// Asks for the phone's credential, whether or not the app is set to lock. It is false if no prompt can be shown
    /// now, or if the owner leaves the app before it is answered. A refusal leaves the pages open.
    public func confirmOwner() async -> Bool {
        guard curtain == .open, !isConfirming else { return false }
        isConfirming = true
        defer { isConfirming = false }
        let departuresBefore = departures
        let isOwner = await authenticate()
        return isOwner && departures == departuresBefore
    }
}
