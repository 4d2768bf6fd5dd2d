import Foundation
import ThereaboutsCore

/// Reads the relays that the core names: once at each wake, and as open streams while the app is on screen.
@MainActor
final class Inbox {
    private struct OpenStream {
        let reader: RelayReader
        let task: Task<Void, Never>
    }

    /// It runs beside the wait for a fix, and must leave time to answer.
    static let longestPoll: TimeInterval = 12

    var isInForeground = false {
        didSet { closeStreams() }
    }

    private let runner: AgentRunner
    private var streams: [OpenStream] = []

    init(runner: AgentRunner) {
        self.runner = runner
    }

    /// In the background, reads what has waited. In the foreground, sees to it that the right streams are open.
    func collect() async {
        let readers = await runner.attempt("list the relays") { try $0.mail().readers(now: $1) } ?? []
        guard !isInForeground else { return keepStreams(for: readers) }
        await withDiscardingTaskGroup { polls in
            for reader in readers {
                polls.addTask { await self.read(reader, stream: false) }
            }
        }
    }

    /// A stream dies silently with its network. The next `collect` opens new ones.
    func closeStreams() {
        keepStreams(for: [])
    }

    private func keepStreams(for readers: [RelayReader]) {
        for stream in streams where !readers.contains(where: stream.reader.isSame) {
            stream.task.cancel()
        }
        streams = readers.map { reader in
            streams.first { reader.isSame(other: $0.reader) }
                ?? OpenStream(reader: reader, task: Task { await keepReading(reader) })
        }
    }

    private func keepReading(_ reader: RelayReader) async {
        while !Task.isCancelled {
            await read(reader, stream: true)
            await runner.clock.sleep(until: reader.readyAt(now: runner.clock.now))
        }
    }

    private func read(_ reader: RelayReader, stream: Bool) async {
        let exchange = { @Sendable [runner] () async -> UInt16? in
            let call = await runner.attempt("prepare to read") { _, _ in try reader.call(stream: stream) }
            guard let call else { return nil }
            return await HTTP.send(call) { bytes in
                await runner.attempt("store messages") { try reader.feed(bytes: bytes, now: $1) } != nil
            }
        }
        let status = stream ? await exchange() : await runner.clock.within(Self.longestPoll) { await exchange() }
        // Being cut short says nothing of the relay's health.
        guard !Task.isCancelled else { return }
        await runner.attempt("end a read") { try reader.finish(status: status, now: $1) }
    }
}
