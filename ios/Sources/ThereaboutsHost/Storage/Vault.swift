import Foundation
import ThereaboutsCore

/// Stores the database's key. It offers no way to replace or delete the key, since that would lose the database.
public protocol Vault: Sendable {
    /// Gives nil only if there is certainly no key.
    func readKey() throws -> Data?
    func addKey(_ key: Data) throws

    /// Makes `folder` if need be, and keeps it out of the system's backups.
    func prepare(_ folder: URL) throws
}

public enum VaultError: Error, Equatable {
    /// The phone has not been unlocked since it was switched on.
    case locked
    case failed(status: Int32)
}

extension Vault {
    /// The key of the install in `folder`, made on first use. A database without its key is never given a new one.
    func key(for folder: URL) throws -> Data {
        if let key = try readKey() { return key }
        guard !hasDatabase(folder: folder.path) else { throw AgentError.WrongKey }
        // The standard library's default generator is the system's cryptographic one.
        let key = Data((0..<32).map { _ in UInt8.random(in: .min ... .max) })
        try addKey(key)
        return key
    }
}
