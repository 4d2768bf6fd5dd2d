import Foundation
import ThereaboutsCore
import XCTest

let minute: TimeInterval = 60
let hour: TimeInterval = 3600
/// How often the core has the host try in vain for a fix, where nobody follows live.
let missesBeforeRest = 4

/// The phones of one test, their clock and their relay.
@MainActor
final class World {
    let clock = ManualClock()
    let relay = Ntfy()
    let folder = FileManager.default.temporaryDirectory.appendingPathComponent("thereabouts-\(UUID())")
    private var phones: [Phone] = []

    var time: Date { clock.now.time }

    init(for test: XCTestCase) {
        test.addTeardownBlock { try await self.end() }
    }

    /// A phone at home that has yet to launch the app.
    func newPhone(_ name: String = "Ben") -> Phone {
        let phone = Phone(name: name, folder: folder.appendingPathComponent(name), clock: clock)
        phones.append(phone)
        return phone
    }

    /// A phone that has been at home for long enough to be at rest.
    func phoneAtRest() async throws -> Phone {
        let phone = newPhone()
        try await phone.launch()
        try await pass(10 * minute)
        return phone
    }

    /// Two phones at rest that have been paired through the relay.
    func pairedPhones() async throws -> (ana: Phone, ben: Phone) {
        let (ana, ben, url) = (newPhone("Ana"), newPhone("Ben"), try await relay.start())
        for phone in [ana, ben] {
            try await phone.launch()
            try await phone.call { try $0.mail().setRelay(relay: Relay(url: url), now: $1) }
        }
        let link = try await ana.call { try $0.contacts().invite(name: "Ben", now: $1) }
        try await ben.call { try $0.contacts().join(name: "Ana", link: link, now: $1) }
        try await ana.wake()
        try await ben.wake()
        let shown = try await ana.contact(ben).code
        let code = try XCTUnwrap(shown)
        try await ana.call { try $0.contacts().confirm(name: "Ben", code: code, now: $1) }
        try await ben.call { try $0.contacts().confirm(name: "Ana", code: code, now: $1) }
        try await pass(10 * minute)
        return (ana, ben)
    }

    /// Lets time pass, and each phone finish whatever it does meanwhile.
    func pass(_ seconds: TimeInterval) async throws {
        let end = time + seconds
        repeat {
            for phone in phones {
                await phone.notifications.deliver(dueBy: time)
                try await phone.suspension()
            }
        } while clock.step(until: end)
        for phone in phones {
            await phone.notifications.deliver(dueBy: time)
        }
    }

    func walk(_ phone: Phone, to goal: Point, minutes: Int) async throws {
        let start = phone.sensors.position
        for part in (1...minutes).map({ Double($0) / Double(minutes) }) {
            try await pass(minute)
            phone.sensors.move(
                to: Point(
                    lat: start.lat + part * (goal.lat - start.lat), lon: start.lon + part * (goal.lon - start.lon))
            )
        }
        try await phone.suspension()
    }

    private func end() async throws {
        for phone in phones {
            phone.host.isInForeground = false
            // This closes the stream of a phone that answers at once.
            if phone.sensors.plan.staysAwake { try await phone.set { $0.answerAtOnce = false } }
            try await phone.suspension()
        }
        try await relay.stop()
        // The pages' worker may still be writing there, and a leftover folder is no failure.
        try? FileManager.default.removeItem(at: folder)
    }
}
