import Foundation
import ThereaboutsCore

/// Sends the core's messages, one at a time, and tries again when it says to.
@MainActor
final class Outbox {
    private static let longestPost: TimeInterval = 30
    /// An answer is dropped long before the next wake, so the first few retries are worth staying awake for.
    private static let longestWait: TimeInterval = 8

    private let runner: AgentRunner
    private let background: any BackgroundExecution
    private var retry: Alarm?
    private(set) lazy var sending = Chore("Send messages", background: background) { [weak self] in
        await self?.sendAll()
    }

    init(runner: AgentRunner, background: any BackgroundExecution) {
        self.runner = runner
        self.background = background
    }

    private func sendAll() async {
        retry?.cancel()
        while !Task.isCancelled {
            let next = await runner.attempt("take a message") { agent, now in
                let mail = agent.mail()
                return (try mail.nextPost(now: now), try mail.nextPostAt(now: now))
            }
            switch next {
            case (let post?, _)?:
                guard await send(post) else { return }
            case (nil, let time?)? where time <= runner.clock.now.time + Self.longestWait:
                await runner.clock.sleep(until: time)
            case (nil, let time?)?:
                retry = runner.clock.alarm(at: time) { [weak self] in self?.sending.request() }
                return
            default:
                return
            }
        }
    }

    /// Gives whether the core has taken note. If not, it would hand out the same message again at once.
    private func send(_ post: Post) async -> Bool {
        let status = await runner.clock.within(Self.longestPost) { await HTTP.send(post.call) }
        let noted: Void? = await runner.attempt("end a post") { agent, now in
            try agent.mail().postDone(post: post, status: status, now: now)
        }
        return noted != nil
    }
}
