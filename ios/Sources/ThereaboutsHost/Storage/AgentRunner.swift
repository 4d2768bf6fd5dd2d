import Foundation
import ThereaboutsCore

/// Calls the agent off the main thread, with the time filled in.
///
/// Each call opens the database if it is not open yet. So a launch before the first unlock needs no state of its own:
/// calls fail until one can read the key.
public actor AgentRunner {
    nonisolated let folder: URL
    nonisolated let clock: any WallClock
    nonisolated let locale: @Sendable () -> SystemLocale
    private let vault: any Vault
    private let listener: Listener
    private let log: Log
    private let executor = QueueExecutor(label: "org.thereabouts.agent")
    private var agent: Agent?

    public nonisolated var unownedExecutor: UnownedSerialExecutor { executor.asUnownedSerialExecutor() }

    @MainActor
    init(folder: URL, system: SystemServices, onEvent: @escaping @MainActor (Event) -> Void) {
        self.folder = folder
        clock = system.clock
        locale = system.locale
        vault = system.vault
        log = system.log
        listener = Listener(hear: onEvent)
    }

    /// Makes a short call. It runs to its end even if the task is cancelled.
    @discardableResult
    public func call<Value: Sendable>(_ work: @Sendable (Agent, Now) throws -> Value) throws -> Value {
        try work(open(), clock.now)
    }

    /// Makes a long call, such as a search or an import, beside the short ones. Cancelling the task cancels it.
    public func run<Value: Sendable>(
        _ work: @escaping @Sendable (Agent, Now, TaskHandle) throws -> Value
    ) async throws -> Value {
        let agent = try open()
        let now = clock.now
        let handle = TaskHandle()
        return try await withTaskCancellationHandler {
            try await blocking(qos: .utility) { try work(agent, now, handle) }
        } onCancel: {
            handle.cancel()
        }
    }

    /// Words things in the owner's language. While the database will not open, that is the system's language.
    public func wording() -> Wording {
        let chosen = try? open().settings().conventions
        return Wording(system: locale(), chosen: chosen ?? Conventions(), now: clock.now)
    }

    /// The message `id` of `wording/languages`, in the owner's language.
    public func text(_ id: String) -> String {
        wording().text(id: id)
    }

    /// For work that nobody watches, and that the next wake tries again: a failure is logged and gives nil.
    @discardableResult
    func attempt<Value: Sendable>(_ purpose: StaticString, _ work: @Sendable (Agent, Now) throws -> Value) -> Value? {
        do {
            return try call(work)
        } catch {
            report(error, purpose)
            return nil
        }
    }

    /// Logs the kind of an error alone, since its details may quote a name.
    nonisolated func report(_ error: any Error, _ purpose: StaticString) {
        let kind =
            switch error {
            case AgentError.Invalid: "Invalid"
            case AgentError.Io: "Io"
            case is AgentError, is VaultError: "\(error)"
            default: "\(type(of: error))"
            }
        log("Could not \(purpose): \(kind)")
    }

    private func open() throws -> Agent {
        if let agent { return agent }
        let key = try vault.key(for: folder)
        try vault.prepare(folder)
        let opened = try Agent(folder: folder.path, key: key)
        opened.addListener(listener: listener)
        agent = opened
        return opened
    }
}

private final class Listener: AgentListener {
    private let hear: @MainActor (Event) -> Void

    init(hear: @escaping @MainActor (Event) -> Void) {
        self.hear = hear
    }

    func onEvent(event: Event) {
        Task { @MainActor in hear(event) }
    }
}
