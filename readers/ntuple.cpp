#include "readers/ntuple_storage.h"
#include "readers/root_errors.h"

#include <TKey.h>

#include <ROOT/RNTuple.hxx>
#include <ROOT/RNTupleReader.hxx>
#include <functional>
#include <map>

namespace seedbed::readers {
namespace {

NtupleField::Role roleOf(const ROOT::RFieldDescriptor& field) {
    using enum NtupleField::Role;
    if (field.GetNRepetitions() > 0)
        return Array;
    if (field.GetStructure() == ROOT::ENTupleStructure::kCollection)
        return List;
    if (field.GetStructure() == ROOT::ENTupleStructure::kRecord)
        return Record;
    return field.GetLogicalColumnIds().empty() ? Other : Value;
}

/// Views of single values and of lists' sizes need no dictionaries of the classes around them.
class Ntuple : public NtupleStorage {
public:
    explicit Ntuple(const ROOT::RNTuple& anchor) : m_reader(ROOT::RNTupleReader::Open(anchor)) {
        const ROOT::RNTupleDescriptor& descriptor = m_reader->GetDescriptor();
        for (const ROOT::RFieldDescriptor& field : descriptor.GetTopLevelFields())
            add(field, std::nullopt, descriptor);
        std::map<std::uint64_t, ROOT::DescriptorId_t> clustersByEnd;
        for (const ROOT::RClusterDescriptor& cluster : descriptor.GetClusterIterable())
            if (cluster.GetNEntries() > 0)
                clustersByEnd[cluster.GetFirstEntryIndex() + cluster.GetNEntries()] = cluster.GetId();
        for (const auto& [end, id] : clustersByEnd) {
            m_clusterStarts.push_back(end);
            m_clusterIds.push_back(id);
        }
        m_appenders.resize(m_fields.size());
    }

    ItemRange contentsOf(std::size_t list, std::size_t cluster, std::uint64_t item) override {
        if (!m_lists.contains(list))
            m_lists.emplace(list, m_reader->GetCollectionView(m_fieldIds[list]));
        const ROOT::RNTupleLocalRange items =
            m_lists.at(list).GetCollectionRange(ROOT::RNTupleLocalIndex(m_clusterIds[cluster], item));
        return {cluster, items.begin()->GetIndexInCluster(), items.end()->GetIndexInCluster()};
    }

    void append(std::size_t field, ItemRange items, Values& values) override {
        if (!m_appenders[field])
            chooseAppender<bool, char, std::int8_t, std::int16_t, std::int32_t, std::int64_t, std::uint8_t,
                           std::uint16_t, std::uint32_t, std::uint64_t, float, double, std::string>(field);
        m_appenders[field](items, values);
    }

private:
    void add(const ROOT::RFieldDescriptor& field, std::optional<std::size_t> parent,
             const ROOT::RNTupleDescriptor& descriptor) {
        const std::size_t index = m_fields.size();
        m_fields.push_back({field.GetFieldName(), field.GetTypeName(), roleOf(field), field.GetNRepetitions(), parent});
        m_fieldIds.push_back(field.GetId());
        for (const ROOT::RFieldDescriptor& child : descriptor.GetFieldIterable(field))
            add(child, index, descriptor);
    }

    template <class... Types>
    void chooseAppender(std::size_t field) {
        ((m_fields[field].type == ROOT::RField<Types>::TypeName() ? makeAppender<Types>(field) : void()), ...);
    }

    template <class T>
    void makeAppender(std::size_t field) {
        const auto view = std::make_shared<ROOT::RNTupleView<T>>(m_reader->GetView<T>(m_fieldIds[field]));
        m_appenders[field] = [this, view](ItemRange items, Values& values) {
            for (std::uint64_t item = items.first; item < items.end; ++item) {
                const T& value = (*view)(ROOT::RNTupleLocalIndex(m_clusterIds[items.cluster], item));
                if constexpr (std::is_same_v<T, std::string>)
                    values.texts.push_back(value);
                else
                    values.numbers.push_back(value);
            }
        };
    }

    std::unique_ptr<ROOT::RNTupleReader> m_reader;
    std::vector<ROOT::DescriptorId_t> m_fieldIds;
    std::vector<ROOT::DescriptorId_t> m_clusterIds;
    std::map<std::size_t, ROOT::RNTupleCollectionView> m_lists;
    std::vector<std::function<void(ItemRange, Values&)>> m_appenders; ///< each field's, made when it is first read
};

} // namespace

std::unique_ptr<NtupleStorage> openNtuple(TKey& key) {
    const std::unique_ptr<ROOT::RNTuple> anchor(key.ReadObject<ROOT::RNTuple>());
    requireNoError();
    if (!anchor)
        throw std::runtime_error("its RNTuple cannot be read");
    return std::make_unique<Ntuple>(*anchor);
}

} // namespace seedbed::readers
